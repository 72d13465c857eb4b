package dev.tideline.bench.encodings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Profile;
import dev.tideline.common.posts.Post;
import java.util.List;
import org.junit.jupiter.api.Test;

class EncodingTest {
    private static final Profile AUTHOR = new Profile(new UserId(7), "ada", "Ada", null);
    private static final PostId ID = new PostId(2247891234567890945L);
    private static final Post POST =
            new Post(ID, AUTHOR.id(), "Hello", "https://example.org", Snowflakes.timeOf(ID), Snowflakes.timeOf(ID));

    @Test
    void eachGivesTheReplyThatTheProductDoes() {
        String expected = replyBy(Decoded.compact());

        assertThat(expected).contains("Hello", "ada");
        assertThat(replyBy(Decoded.kryo())).isEqualTo(expected);
        assertThat(replyBy(new ReadyJson())).isEqualTo(expected);
    }

    private static String replyBy(Encoding encoding) {
        return new String(encoding.reply(List.of(encoding.store(POST)), AUTHOR), UTF_8);
    }
}
