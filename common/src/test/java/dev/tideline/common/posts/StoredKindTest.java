package dev.tideline.common.posts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class StoredKindTest {
    /** Stored kinds must stay readable: add to these, and change none. */
    @Test
    void aKindHasItsStoredForm() {
        Map<Kind, StoredKind> stored = Map.of(
                new Kind.Original(), new StoredKind("original", "{}"),
                new Kind.Repost(new Kind.Embedded(new PostId(2247891234567890945L), new UserId(7))),
                        new StoredKind("repost", "{\"original\":{\"id\":\"2247891234567890945\",\"author\":\"7\"}}"));

        assertThat(stored).hasSize(Kind.class.getPermittedSubclasses().length).allSatisfy((kind, form) -> {
            assertThat(StoredKind.of(kind)).isEqualTo(form);
            assertThat(form.open()).contains(kind);
        });
    }

    @ParameterizedTest
    @CsvSource({"poll, {}", "repost, {}", "repost, null", "repost, not JSON"})
    void aKindThatCannotBeReadIsNoKind(String name, String details) {
        assertThat(new StoredKind(name, details).open()).isEmpty();
    }

    @Test
    void aPostFromAServiceThatKnowsNoKindsIsAnOriginal() {
        String sent = """
                {"id": "5", "author": "7", "text": "Hello", "createdAt": "1970-01-01T00:00:00Z", "visibleAt": "1970-01-01T00:00:00Z"}
                """;

        assertThat(new JsonMapper().readValue(sent, Post.class))
                .isEqualTo(new Post(new PostId(5), new UserId(7), "Hello", null, Instant.EPOCH, Instant.EPOCH));
    }

    @Test
    void aKindIsParsedOnce() {
        StoredKind repost = new StoredKind("repost", "{\"original\":{\"id\":\"5\",\"author\":\"7\"}}");
        Post post = new Post(
                new PostId(6), new UserId(8), null, null, Instant.EPOCH, Instant.EPOCH, null, List.of(), repost);

        assertThat(post.kind().open()).containsSame(repost.open().orElseThrow());
        assertThat(post.standsFor()).containsSame(post.embedded().orElseThrow());
    }
}
