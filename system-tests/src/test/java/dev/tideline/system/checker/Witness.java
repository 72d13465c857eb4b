package dev.tideline.system.checker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.Page;
import dev.tideline.system.client.User;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A reader outside the checker's random history, who follows one author that posts only when he is told to. Nothing
 * rebuilds her cached feed, so a lost delivery stays visible as a hole. In the other feeds it would soon be gone, since
 * each follow rebuilds them and a few more posts push it below the floor.
 */
final class Witness {
    private final User author;
    private final User reader;
    private final Requests requests;
    private final List<Long> posts = new CopyOnWriteArrayList<>();

    /** No fault may be under way. */
    Witness(User author, User reader, Requests requests) {
        this.author = author;
        this.reader = reader.follow(author);
        this.requests = requests;
        assertThat(reader.page().posts()).isEmpty();
    }

    void post() {
        Map<String, String> body = Map.of("text", "For the witness");
        posts.add(Long.parseLong(
                requests.write(author, "POST", "/posts", body).expect(201).text("id")));
    }

    /** Reads a page, which must have all up to its {@code newer}. Returns whether that is all there is. */
    boolean hasEverything() {
        List<Long> posted = List.copyOf(posts);
        return requests.read(reader, "/feed")
                .map(Page::of)
                .filter(page -> {
                    List<Long> due = posted.stream()
                            .filter(id -> id <= Long.parseLong(page.newer()))
                            .toList();
                    assertThat(page.ids())
                            .as("\"nothing missing\": the feed of a reader who follows nobody new")
                            .containsAll(due);
                    return due.equals(posted);
                })
                .isPresent();
    }
}
