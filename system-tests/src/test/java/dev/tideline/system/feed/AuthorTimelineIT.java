package dev.tideline.system.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.Page;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.SystemTest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AuthorTimelineIT extends SystemTest {
    @Test
    void itScrollsPastTheCapAndShowsChangesAtOnce() {
        tideline.posts()
                .run(
                        "insert into posts (id, author_id, text, created_at, visible_at) select ? - n, ?, 'Old', now(), now() from generate_series(1, 598) as n",
                        author.id(),
                        author.id());
        author.follow(reader);
        reader.post();
        scroll(reader, author.id());

        List<Long> posts = author.post(3);
        author.delete("posts", posts.get(1));

        assertThat(scroll(reader, author.id()))
                .isEqualTo(User.newestFirst(
                        List.of(posts.get(0), posts.get(2)),
                        LongStream.rangeClosed(1, 598)
                                .mapToObj(n -> author.id() - n)
                                .toList()));
    }

    @Test
    void blocksCountAndMutesAndHidesDoNot() {
        long post = author.post();
        reader.put("mutes", author.id());
        reader.put("hidden", post);
        assertThat(scroll(reader, author.id())).containsExactly(post).isEqualTo(scroll(author, "me"));
        reader.post();

        reader.put("blocks", author.id());

        assertThat(scroll(reader, author.id())).isEmpty();
        author.client().get("/feed/authors/" + reader.id()).expectProblem(404, "not_found");
        reader.client().get("/feed/authors/1").expectProblem(404, "not_found");
        reader.client().get("/feed/authors/abc").expectBadField("id");
    }

    private static List<Long> scroll(User reader, Object author) {
        List<Long> ids = new ArrayList<>();
        for (String before = ""; before != null; ) {
            JsonNode page = reader.client()
                    .get("/feed/authors/" + author + "?limit=100&before=" + before)
                    .expect(200)
                    .json();
            Page.Entry.allIn(page).forEach(post -> ids.add(post.id()));
            before = page.get("next").stringValue();
            assertThat(page.get("posts").size()).as("full unless last").isBetween(before == null ? 0 : 100, 100);
        }
        return ids;
    }
}
