package dev.tideline.bench.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.bench.data.Graph;
import dev.tideline.bench.data.History;
import dev.tideline.bench.data.Posting;
import dev.tideline.bench.data.Texts;
import dev.tideline.common.ids.PostId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The reader, user 0, follows user 1 and not user 2. */
class PageCheckTest {
    private static final long SECOND = Duration.ofSeconds(1).toNanos();
    private static final long ASKED = 100 * SECOND;
    private static final long ANSWERED = ASKED + SECOND;

    private final History history = new History(3, 1);
    private final Model model = new Model(new Graph(new int[][] {{1}, {}, {}}), history);
    private final List<Posting> feed = IntStream.range(0, history.size())
            .mapToObj(history::post)
            .filter(post -> post.author() != 2)
            .sorted(Comparator.comparingLong(Posting::id).reversed())
            .toList();
    private final List<Posting> page = new ArrayList<>(feed.subList(0, Page.SIZE));
    private PostId before = PostId.NEWEST;
    private long delivered = history.lastId();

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
        assertThat(PageCheck.flawIn(new byte[] {'{', '}'}, request(), model))
                .get()
                .asString()
                .contains("not a page");
    }

    @Test
    void aNewPostMayBeMissingUntilThePageCallsItDelivered() {
        Posting fresh = new Posting(history.lastId() + 1, 1, Texts.of(0));
        model.add(fresh);

        assertThat(flaw()).isEmpty();
        assertThat(flawIn(new Page(posts(), last(), new PostId(fresh.id()))))
                .isEqualTo("it lacks post " + fresh.id() + ", which its newer has passed");
        putOnTop(fresh);
        assertThat(flaw()).isEmpty();
    }

    @Test
    void aPostMayNotBeMissingForLongWhateverThePageClaims() {
        Posting post = newPostBy(1);

        model.ledger().acknowledge(post, false, ASKED - 29 * SECOND);
        assertThat(flaw()).isEmpty();
        model.ledger().acknowledge(post, false, ASKED - 31 * SECOND);
        assertThat(flaw()).isEqualTo("it lacks post " + post.id());
    }

    @Test
    void aDeliveredPostMayBeMissingForAMomentOnlyIfItsAuthorIsPulled() {
        Posting post = newPostBy(1);
        delivered = post.id();

        model.ledger().acknowledge(post, true, ASKED - SECOND);
        assertThat(flaw()).isEmpty();
        model.ledger().acknowledge(post, true, ASKED - 3 * SECOND);
        assertThat(flaw()).contains("it lacks post");
        model.ledger().acknowledge(post, false, ASKED - SECOND);
        assertThat(flaw()).contains("it lacks post");
    }

    @Test
    void aLaterPageStartsJustBelowItsCursor() {
        before = Page.nextIn(Page.JSON.writeValueAsBytes(new Page(posts(), last(), PostId.NEWEST)))
                .orElseThrow();
        assertThat(flaw()).contains("does not belong");

        page.clear();
        page.addAll(feed.subList(Page.SIZE, 2 * Page.SIZE));
        assertThat(flaw()).isEmpty();
    }

    @Test
    void aDeletedPostMayShowOnlyUntilItsDeletionIsAcknowledged() {
        Change deletion = model.ledger().deletionOf(page.get(3));
        deletion.send(ASKED - 2 * SECOND);
        assertThat(flaw()).isEmpty();
        deletion.acknowledge(ASKED - SECOND);
        assertThat(flaw()).contains("does not belong");

        page.remove(3);
        page.add(feed.get(Page.SIZE));
        assertThat(flaw()).isEmpty();
        deletion.send(ANSWERED + SECOND);
        deletion.acknowledge(ANSWERED + SECOND);
        assertThat(flaw()).contains("it lacks post");
    }

    @Test
    void aNewFolloweesPostsAreDueFromTheFollowUntilTheUnfollow() {
        Posting post = newPostBy(2);
        delivered = post.id();
        Ledger.Spell spell = model.ledger().newSpell(0, 2);

        spell.follow().send(ASKED - 4 * SECOND);
        assertThat(flaw()).isEmpty();
        spell.follow().acknowledge(ASKED - 3 * SECOND);
        assertThat(flaw()).isEqualTo("it lacks post " + post.id());
        spell.unfollow().send(ASKED - 2 * SECOND);
        assertThat(flaw()).isEmpty();
        putOnTop(post);
        assertThat(flaw()).isEmpty();
        spell.unfollow().acknowledge(ASKED - SECOND);
        assertThat(flaw()).contains("does not belong");
    }

    private Posting newPostBy(int author) {
        Posting post = new Posting(history.lastId() + 1, author, Texts.of(0));
        model.add(post);
        return post;
    }

    private Request request() {
        return new Request(0, before, delivered, ASKED, ANSWERED);
    }

    private void putOnTop(Posting post) {
        page.add(0, post);
        page.remove(Page.SIZE);
    }

    private String flaw() {
        return flawIn(new Page(posts(), last(), PostId.OLDEST));
    }

    private String flawIn(Page shown) {
        return PageCheck.flawIn(Page.JSON.writeValueAsBytes(shown), request(), model)
                .orElse("");
    }

    private List<Page.Post> posts() {
        return page.stream().map(Page.Post::of).toList();
    }

    private PostId last() {
        return new PostId(page.get(page.size() - 1).id());
    }
}
