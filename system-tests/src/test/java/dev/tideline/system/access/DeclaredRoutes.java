package dev.tideline.system.access;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaAnnotation;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.tideline.system.fixture.Tideline;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the routes that a service's classes declare: in controllers, the internal APIs that they implement, and
 * commands.
 */
final class DeclaredRoutes {
    private static final Pattern MAPPING =
            Pattern.compile("org\\.springframework\\..*\\.(\\w+)(?:Mapping|Exchange|Operation)");
    private static final Map<String, String> COMMAND_METHODS = Map.of("READ", "GET", "WRITE", "POST");

    private DeclaredRoutes() {}

    /** A controller or a command in {@code common} counts for every service. */
    static Stream<Route> ofAllServices() {
        JavaClasses product = ArchConfiguration.withThreadLocalScope(settings -> {
            settings.setResolveMissingDependenciesFromClassPath(false);
            return new ClassFileImporter()
                    .importPaths(Stream.concat(Stream.of("common"), Tideline.SERVICES.stream())
                            .map(module -> Path.of("..", module, "target", "classes"))
                            .toList());
        });
        return Tideline.SERVICES.stream()
                .flatMap(service -> product.stream()
                        .filter(type -> mayHaveRoutes(type) && (isIn(service, type) || isIn("common", type)))
                        .flatMap(type -> Stream.concat(Stream.of(type), type.getAllRawInterfaces().stream()))
                        .flatMap(type -> type.getMethods().stream())
                        .flatMap(method -> routesOf(service, method)));
    }

    /** A controller or a command is marked as one. A class with no mark that implements an API is a client of it. */
    private static boolean mayHaveRoutes(JavaClass type) {
        return !type.isInterface() && !type.getAnnotations().isEmpty();
    }

    private static boolean isIn(String module, JavaClass type) {
        return type.getSource().orElseThrow().getUri().getPath().contains("/" + module + "/target/classes/");
    }

    private static Stream<Route> routesOf(String service, JavaMethod method) {
        return method.getAnnotations().stream().flatMap(annotation -> {
            Matcher mapping = MAPPING.matcher(annotation.getRawType().getName());
            if (!mapping.matches()) {
                return Stream.empty();
            }
            String verb = mapping.group(1).toUpperCase(Locale.ROOT);
            return prefixesOf(method.getOwner())
                    .flatMap(prefix -> pathsIn(annotation).map(path -> prefix + path + selectorsOf(method)))
                    .map(path -> new Route(service, COMMAND_METHODS.getOrDefault(verb, verb), path));
        });
    }

    private static Stream<String> prefixesOf(JavaClass type) {
        for (JavaAnnotation<JavaClass> annotation : type.getAnnotations()) {
            if (annotation.getRawType().getName().endsWith("Endpoint")) {
                return Stream.of("/actuator/" + annotation.get("id").orElseThrow());
            }
            if (MAPPING.matcher(annotation.getRawType().getName()).matches()) {
                return pathsIn(annotation);
            }
        }
        return Stream.of("");
    }

    private static Stream<String> pathsIn(JavaAnnotation<?> annotation) {
        List<String> paths = Stream.of("value", "path", "url")
                .flatMap(name -> annotation.tryGetExplicitlyDeclaredProperty(name).stream())
                .flatMap(value -> value instanceof Object[] several ? Stream.of(several) : Stream.of(value))
                .map(Object::toString)
                .toList();
        return paths.isEmpty() ? Stream.of("") : paths.stream();
    }

    private static String selectorsOf(JavaMethod method) {
        return method.getParameterAnnotations().stream()
                .flatMap(Set::stream)
                .filter(annotation -> annotation.getRawType().getName().endsWith(".Selector"))
                .map(selector -> "/{}")
                .collect(Collectors.joining());
    }
}
