package dev.tideline.local.stack;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EcsLogTest {
    @Test
    void anEntryBecomesItsMessageAndItsStackTrace() {
        String entry = """
                {"log":{"level":"ERROR"},"message":"It failed:\\n  badly","error":{"stack_trace":"Oops\\n\\tat Here"}}""";

        assertThat(EcsLog.readable(entry).lines()).containsExactly("It failed:", "  badly", "Oops", "\tat Here");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Error: Could not create the Java Virtual Machine.", "{\"message\":\"cut sho", "12", ""})
    void otherLinesStay(String line) {
        assertThat(EcsLog.readable(line)).isEqualTo(line);
    }
}
