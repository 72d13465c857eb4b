package dev.tideline.system.compatibility;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.tideline.system.fixture.Tideline;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists the names of today's settings, events and metrics, which later releases must keep. */
public final class Names {
    private static final String SETTINGS = "org.springframework.boot.context.properties.ConfigurationProperties";
    private static final String EVENT = "com.fasterxml.jackson.annotation.JsonTypeName";
    private static final Path COMMON = Path.of("../common/target/classes/dev/tideline/common");
    private static final Pattern LABEL = Pattern.compile("\\w+=\"[^\"]*\"");

    private Names() {}

    public static List<String> ofSettings() {
        return Stream.concat(Stream.of("common"), Tideline.SERVICES.stream())
                .flatMap(module -> classesIn(Path.of("..", module, "target/classes"), SETTINGS))
                .flatMap(type -> type.getFields().stream())
                .filter(field -> !field.getModifiers().contains(JavaModifier.STATIC))
                .map(field -> valueOf(SETTINGS, field.getOwner()) + "." + field.getName())
                .map(property -> property.replaceAll("[.-]|(?=[A-Z])", "_").toUpperCase(Locale.ROOT))
                .distinct()
                .sorted()
                .toList();
    }

    static List<String> ofEvents() {
        return classesIn(COMMON.resolve("events"), EVENT)
                .map(type -> valueOf(EVENT, type))
                .toList();
    }

    static List<String> ofPublicEvents() {
        return new ClassFileImporter()
                        .importPath(COMMON.resolve("publicevents"))
                        .get("dev.tideline.common.publicevents.PublicEvent$Type")
                        .getEnumConstants()
                        .stream()
                        .map(type -> type.name().toLowerCase(Locale.ROOT).replace('_', '.'))
                        .toList();
    }

    /** Each of Tideline's own metrics, alone and with each of its labels, so that it may gain more. */
    static List<String> ofMetrics(Tideline tideline) {
        return Tideline.SERVICES.stream()
                .map(service -> tideline.operator(service).get("/actuator/prometheus"))
                .flatMap(page -> page.expect(200).body().lines())
                .filter(line -> line.startsWith("tideline_"))
                .flatMap(Names::selectorsOf)
                .distinct()
                .sorted()
                .toList();
    }

    private static Stream<String> selectorsOf(String series) {
        String metric = series.split("[{ ]", 2)[0];
        return Stream.concat(
                Stream.of(metric), LABEL.matcher(series).results().map(label -> metric + "{" + label.group() + "}"));
    }

    private static Stream<JavaClass> classesIn(Path folder, String annotation) {
        return new ClassFileImporter().importPath(folder).stream().filter(type -> type.isAnnotatedWith(annotation));
    }

    private static String valueOf(String annotation, JavaClass type) {
        return type.getAnnotationOfType(annotation).get("value").orElseThrow().toString();
    }
}
