package dev.tideline.local.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.local.demo.Community.Person;
import dev.tideline.local.demo.Community.Post;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class CommunityTest {
    private final Community community = Community.bundled();

    CommunityTest() throws IOException {}

    /** A resumed load would take the second of two equal posts for done. */
    @Test
    void noPostIsRepeated() {
        assertThat(community.backlog()).isNotEmpty().doesNotHaveDuplicates();
        assertThat(community.posts()).isNotEmpty().doesNotHaveDuplicates();
    }

    @Test
    void thePageOffersThePeopleAndEachHasRoomToPost() throws IOException {
        List<String> handles = community.people().stream().map(Person::handle).toList();

        assertThat(new String(Community.file("../page/session.js"), StandardCharsets.UTF_8))
                .contains("['" + String.join("', '", handles) + "']");
        assertThat(handles).allSatisfy(handle -> assertThat(postsBy(handle)).hasSizeBetween(1, 7));
    }

    @Test
    void bobHasThePostsThatTheReadmeShows() {
        assertThat(postsBy("bob"))
                .extracting(Post::text)
                .containsExactly(
                        "The ferry runs on the hour, or whenever the goat gets off the jetty.",
                        "The goat has bought a season ticket.");
    }

    private List<Post> postsBy(String handle) {
        return community.posts().stream()
                .filter(post -> post.by().equals(handle))
                .toList();
    }
}
