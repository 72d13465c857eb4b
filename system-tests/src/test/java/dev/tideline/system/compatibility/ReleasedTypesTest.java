package dev.tideline.system.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the main code of every module to the signatures that the releases recorded. */
class ReleasedTypesTest {
    private static final Checkout TODAY = Checkout.current();

    static List<String> modules() {
        return TODAY.modules();
    }

    @Test
    void everyReleasedModuleIsStillThere() throws IOException {
        assertThat(releases())
                .isNotEmpty()
                .allSatisfy(release -> assertThat(modules()).containsAll(release.keySet()));
    }

    @ParameterizedTest
    @MethodSource("modules")
    void releasedTypesAndMembersStayIn(String module) throws IOException {
        JavaApi api = apiOf(module);

        assertThat(listingsOf(module).stream().flatMap(release -> api.breaksOf(release).stream()))
                .as("Keep these, @Deprecated if they are unused: see docs/compatibility.md")
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("modules")
    void newPublicTypesSayWhetherTheyAreApiIn(String module) throws IOException {
        assertThat(apiOf(module).unmarkedBeyond(listingsOf(module)))
                .as("Make these package-private, or mark them @API(status = INTERNAL): see docs/compatibility.md")
                .isEmpty();
    }

    private static JavaApi apiOf(String module) {
        assumeTrue(TODAY.isBuilt(module), "This build has left out " + module);
        return TODAY.apiOf(module);
    }

    private static List<Listing> listingsOf(String module) throws IOException {
        return releases().stream()
                .filter(release -> release.containsKey(module))
                .map(release -> release.get(module))
                .toList();
    }

    private static List<Map<String, Listing>> releases() throws IOException {
        return Release.all().stream()
                .flatMap(release -> release.signatures().stream())
                .toList();
    }
}
