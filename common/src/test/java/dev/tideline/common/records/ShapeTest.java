package dev.tideline.common.records;

import static org.assertj.core.api.Assertions.assertThat;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ShapeTest {
    record Grown(
            String handle,
            @Nullable String displayName,
            @Nullable String data,
            boolean isPrivate) {}

    @Test
    void fieldsThatTheCallerDoesNotKnowAreUnset() {
        assertThat(Shape.of(Grown.class).make("zoe", "Zoë")).isEqualTo(new Grown("zoe", "Zoë", null, false));
    }

    @Test
    void eachFieldHasAColumn() {
        Columns<Grown> columns = new Columns<>(Grown.class);

        assertThat(columns.names()).isEqualTo("handle, display_name, data, is_private");
        assertThat(columns.assignments()).isEqualTo("handle = ?, display_name = ?, data = ?, is_private = ?");
        assertThat(columns.values(new Grown("zoe", null, "{}", true))).containsExactly("zoe", null, "{}", true);
    }
}
