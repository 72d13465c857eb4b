package dev.tideline.common.posts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.mangling.Mangled;
import org.junit.jupiter.api.Test;

class MangledKindsTest {
    @Test
    void aRepostIsNoKindOrNamesItsOriginal() {
        StoredKind stored =
                StoredKind.of(new Kind.Repost(new Kind.Embedded(new PostId(2247891234567890945L), new UserId(7))));

        Mangled.check(
                stored.details().getBytes(UTF_8),
                bytes -> new StoredKind(stored.name(), new String(bytes, UTF_8)).open(),
                (bytes, kind) -> {
                    assertThat(kind.embedded().orElseThrow()).hasNoNullFieldsOrProperties();
                    assertThat(StoredKind.of(kind).open()).contains(kind);
                });
    }
}
