package dev.tideline.common.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerKeysTest {
    private static final String OLD = "0123456789abcdef".repeat(2);
    private static final String NEW = "Zm9v+/=_-".repeat(4);

    @Test
    void eachKeyWorksBesideTheOtherAndHasALabelOfItsOwn() {
        ServerKeys keys = keys(OLD, NEW);

        assertThat(Stream.of(OLD, NEW).map(key -> keys.find(key).orElseThrow().label()))
                .doesNotHaveDuplicates()
                .noneMatch(label -> OLD.contains(label) || NEW.contains(label));
        assertThat(keys(NEW).find(NEW)).isEqualTo(keys.find(NEW));
    }

    @Test
    void nothingElseIsAKey() {
        assertThat(List.of(OLD.substring(1), OLD + "0", OLD + "," + NEW, OLD.toUpperCase(Locale.ROOT), ""))
                .allSatisfy(token -> assertThat(keys(OLD, NEW).find(token)).isEmpty());
        assertThat(keys().find("")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"0123456789abcdef0123456789abcde", "0123456789abcdef 0123456789abcdef"})
    void anUnfitKeyStopsTheStartWithoutBeingShown(String unfit) {
        assertThatThrownBy(() -> keys(OLD, unfit))
                .hasMessageContaining("TIDELINE_SERVER_KEYS")
                .hasMessageNotContaining("0123");
    }

    private static ServerKeys keys(String... secrets) {
        return new ServerKeys(new ServerKeySettings(List.of(secrets)));
    }
}
