package dev.tideline.system.deployment;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.tideline.local.stack.Service;
import dev.tideline.system.stack.TestStack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The settings that the services have: their own records', and those that the libraries in their jars declare. */
record KnownSettings(List<Setting> settings) {
    private static final String ANNOTATION = "org.springframework.boot.context.properties.ConfigurationProperties";
    private static final String METADATA = "META-INF/spring-configuration-metadata.json";

    /** @param name such as {@code feed.pull-threshold} */
    record Setting(String name, boolean isMap) {
        boolean isSetBy(String variable) {
            String spelling = name.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");
            return isMap ? variable.startsWith(spelling + "_") : variable.equals(spelling);
        }
    }

    static KnownSettings read() throws IOException {
        List<Setting> settings = new ArrayList<>(declaredByModule("common"));
        for (Service service : Service.values()) {
            settings.addAll(declaredByModule(service.module()));
            settings.addAll(declaredByLibrariesIn(TestStack.serviceJar(service.module())));
        }
        return new KnownSettings(settings);
    }

    boolean include(String variable) {
        return settings.stream().anyMatch(setting -> setting.isSetBy(variable));
    }

    private static List<Setting> declaredByModule(String module) {
        Path classes = ComposeFile.CHECKOUT.resolve(module).resolve("target/classes");
        return new ClassFileImporter()
                .importPath(classes).stream()
                        .filter(type -> type.isAnnotatedWith(ANNOTATION))
                        .flatMap(KnownSettings::componentsOf)
                        .toList();
    }

    private static Stream<Setting> componentsOf(JavaClass type) {
        Object prefix = type.getAnnotationOfType(ANNOTATION).get("value").orElseThrow();
        return type.getFields().stream()
                .filter(field -> !field.getModifiers().contains(JavaModifier.STATIC))
                .map(field -> new Setting(prefix + "." + field.getName().replaceAll("[A-Z]", "-$0"), false));
    }

    private static List<Setting> declaredByLibrariesIn(Path jar) throws IOException {
        List<Setting> settings = new ArrayList<>();
        try (ZipFile service = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(service.entries())) {
                if (entry.getName().startsWith("BOOT-INF/lib/spring-boot")) {
                    try (ZipInputStream library = new ZipInputStream(service.getInputStream(entry))) {
                        settings.addAll(declaredBy(library));
                    }
                }
            }
        }
        return settings;
    }

    private static List<Setting> declaredBy(ZipInputStream library) throws IOException {
        for (ZipEntry entry = library.getNextEntry(); entry != null; entry = library.getNextEntry()) {
            if (entry.getName().equals(METADATA)) {
                JsonNode properties =
                        JsonMapper.shared().readTree(library.readAllBytes()).path("properties");
                return properties
                        .valueStream()
                        .filter(property -> !property.has("deprecation"))
                        .map(property -> new Setting(
                                property.path("name").asString(),
                                property.path("type").asString("").startsWith("java.util.Map")))
                        .toList();
            }
        }
        return List.of();
    }
}
