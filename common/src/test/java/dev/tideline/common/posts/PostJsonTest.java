package dev.tideline.common.posts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.data.AppData;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Profile;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** Two versions exchange this JSON during an upgrade. It may gain fields, and these stay as they are. */
class PostJsonTest {
    private static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .build();

    private static final Profile AUTHOR = new Profile(new UserId(7), "zoe", "Zoë", null);
    private static final Post POST = new Post(
            new PostId(5),
            AUTHOR.id(),
            "Hello",
            null,
            Instant.EPOCH,
            Instant.EPOCH,
            null,
            List.of(),
            StoredKind.of(new Kind.Repost(new Kind.Embedded(new PostId(4), new UserId(3)))));

    @Test
    void aPostHasItsReleasedForm() {
        check(POST, """
                {"id": "5", "author": "7", "text": "Hello", "link": null, "created_at": "1970-01-01T00:00:00Z",
                 "visible_at": "1970-01-01T00:00:00Z", "edited_at": null, "images": [],
                 "kind": {"name": "repost", "details": "{\\"original\\":{\\"id\\":\\"4\\",\\"author\\":\\"3\\"}}"}}
                """);
    }

    @Test
    void dataCrossesBetweenServicesAsItWasWritten() {
        AppData data = new AppData("{\"z\":12345678901234567890,\"a\":[1.10,1e400,2E+3,-0.0,null],\"id\":\"é\"}");
        Post post = new Post(
                POST.id(),
                POST.author(),
                new PostFields(null, null, data, "007"),
                Instant.EPOCH,
                Instant.EPOCH,
                null,
                List.of(),
                POST.kind());

        assertThat(JSON.readValue(JSON.writeValueAsBytes(post), Post.class)).isEqualTo(post);
    }

    @Test
    void aProfileHasItsReleasedForm() {
        check(AUTHOR, """
                {"id": "7", "handle": "zoe", "display_name": "Zoë", "avatar_url": null}
                """);
    }

    private static void check(Record value, String released) {
        JsonNode expected = JSON.readTree(released);
        JsonNode written = JSON.valueToTree(value);

        assertThat(written.properties()).containsSubsequence(expected.properties());
        assertThat(JSON.readValue(released, value.getClass())).isEqualTo(value);
    }
}
