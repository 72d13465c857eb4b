package dev.tideline.system.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.GeneralCodingRules.NO_CLASSES_SHOULD_USE_FIELD_INJECTION;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.tideline.system.compatibility.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .importPaths(Stream.of("common", "post-service", "follow-service", "feed-service", "fanout-worker")
                    .map(module -> Path.of("..", module, "target", "classes"))
                    .toList());

    @Test
    void featuresHaveNoCycles() {
        slices().matching("dev.tideline.(*).(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"posts", "follows", "feeds", "fanout"})
    void nothingUsesAServicesCode(String service) {
        String inside = "dev.tideline." + service + "..";
        classes()
                .that()
                .resideInAPackage(inside)
                .should()
                .onlyHaveDependentClassesThat()
                .resideInAPackage(inside)
                .check(PRODUCT);
    }

    @Test
    void readersAndWorkersHaveNoDatabase() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.tideline.feeds..", "dev.tideline.fanout..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "org.springframework.jdbc..", "dev.tideline.common.outbox..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheTimelineAndItsPlumbingSpeakToRedis() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.tideline.common.redis", "dev.tideline.common.timeline")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.lettuce..")
                .check(PRODUCT);
    }

    @Test
    void thereAreNoHiddenInputsOrOutputs() {
        noClasses()
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(PRODUCT);
        NO_CLASSES_SHOULD_USE_FIELD_INJECTION.check(PRODUCT);
        // Service prints the version for --version, in place of starting.
        NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS.check(PRODUCT.that(not(name("dev.tideline.common.startup.Service"))));
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(PRODUCT.stream().map(JavaClass::getPackage).distinct())
                .isNotEmpty()
                .allMatch(feature -> feature.isAnnotatedWith(NullMarked.class));
    }

    @Test
    void theManualNamesEverySetting() throws IOException {
        List<String> variables =
                Names.ofSettings().stream().map(name -> "`" + name + "`").toList();

        assertThat(Files.readString(Path.of("..", "docs", "settings.md"))).contains(variables);
    }
}
