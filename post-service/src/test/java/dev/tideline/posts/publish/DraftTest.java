package dev.tideline.posts.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.data.AppData;
import dev.tideline.common.ids.Digests;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.posts.PostFields;
import java.util.List;
import org.junit.jupiter.api.Test;

class DraftTest {
    /** Digests are stored, so these parts and their order never change, whatever fields a post gains. */
    @Test
    void aDigestIsOfTheFieldsThatAreSet() {
        assertThat(new Draft(
                                PostFields.of("Hi", "https://example.org"),
                                List.of(new SentImage.Uploaded("image_key", "key", "A cat")),
                                null)
                        .digest())
                .isEqualTo(Digests.of(List.of(
                        "text", "Hi", "link", "https://example.org", "image_key", "key", "image_alt", "A cat")));
        assertThat(new Draft(PostFields.NONE, List.of(), new PostId(5)).digest())
                .isEqualTo(Digests.of(List.of("repost_of", "5")));
        assertThat(new Draft(new PostFields(null, null, new AppData("{}"), "7"), List.of(), null).digest())
                .isEqualTo(Digests.of(List.of("data", "{}", "external_id", "7")));
    }
}
