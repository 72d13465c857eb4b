package dev.tideline.bench.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.bench.data.Graph;
import dev.tideline.bench.data.History;
import dev.tideline.bench.data.Posting;
import dev.tideline.bench.data.Texts;
import dev.tideline.common.ids.PostId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The reader, user 0, follows user 1 and not user 2. */
class PageCheckTest {
    private final History history = new History(3, 1);
    private final Model model = new Model(new Graph(new int[][] {{1}, {}, {}}), history);
    private final List<Posting> feed = IntStream.range(0, history.size())
            .mapToObj(history::post)
            .filter(post -> post.author() != 2)
            .sorted(Comparator.comparingLong(Posting::id).reversed())
            .toList();
    private final List<Posting> page = new ArrayList<>(feed.subList(0, Page.SIZE));

    @Test
    void acceptsTheRightPage() {
        assertThat(flaw()).isEmpty();
    }

    @Test
    void findsAHole() {
        Posting lost = page.remove(5);
        page.add(feed.get(Page.SIZE));

        assertThat(flaw()).isEqualTo("it lacks post " + lost.id());
    }

    @Test
    void findsAStrangersPost() {
        Posting strangers = new Posting(history.lastId() + 1, 2, Texts.of(0));
        model.add(strangers);
        putOnTop(strangers);

        assertThat(flaw()).contains("does not belong");
    }

    @Test
    void findsARepeat() {
        putOnTop(page.get(0));

        assertThat(flaw()).contains("does not belong");
    }

    @Test
    void findsAWrongOrder() {
        Collections.swap(page, 3, 4);

        assertThat(flaw()).contains("it lacks post");
    }

    @Test
    void findsAWrongText() {
        page.set(2, new Posting(page.get(2).id(), page.get(2).author(), new Texts.Content("other", null)));

        assertThat(flaw()).contains("it shows");
    }

    @Test
    void findsAShortPage() {
        page.remove(Page.SIZE - 1);

        assertThat(flaw()).isEqualTo("it has 19 posts");
    }

    @Test
    void findsAWrongEnd() {
        assertThat(flawIn(new Page(posts(), null, PostId.OLDEST))).contains("it ends the feed");
        assertThat(flawIn(new Page(posts(), PostId.NEWEST, PostId.OLDEST))).contains("its next is");
    }

    @Test
    void findsWhatIsNoPage() {
        assertThat(PageCheck.flawIn(new byte[] {'{', '}'}, 0, 0, model))
                .get()
                .asString()
                .contains("not a page");
    }

    @Test
    void aNewPostMayBeMissingUntilThePageCallsItDelivered() {
        Posting fresh = new Posting(history.lastId() + 1, 1, Texts.of(0));
        model.add(fresh);

        assertThat(flaw()).isEmpty();
        assertThat(flawIn(new Page(posts(), last(), new PostId(fresh.id())))).isEqualTo("it lacks post " + fresh.id());
        putOnTop(fresh);
        assertThat(flaw()).isEmpty();
    }

    private void putOnTop(Posting post) {
        page.add(0, post);
        page.remove(Page.SIZE);
    }

    private String flaw() {
        return flawIn(new Page(posts(), last(), PostId.OLDEST));
    }

    private String flawIn(Page shown) {
        return PageCheck.flawIn(Page.JSON.writeValueAsBytes(shown), 0, history.lastId(), model)
                .orElse("");
    }

    private List<Page.Post> posts() {
        return page.stream().map(Page.Post::of).toList();
    }

    private PostId last() {
        return new PostId(page.get(page.size() - 1).id());
    }
}
