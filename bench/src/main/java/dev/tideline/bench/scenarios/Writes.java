package dev.tideline.bench.scenarios;

import dev.tideline.bench.BenchException;
import dev.tideline.bench.Waiting;
import dev.tideline.bench.cpu.Subject;
import dev.tideline.bench.cpu.Workload;
import dev.tideline.bench.data.Posting;
import dev.tideline.bench.data.Texts;
import dev.tideline.bench.load.Call;
import dev.tideline.bench.load.Flow;
import dev.tideline.bench.load.Generator;
import dev.tideline.bench.load.Tally;
import dev.tideline.bench.model.Page;
import dev.tideline.bench.stack.BenchStack;
import dev.tideline.bench.stack.FanoutCounts;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.local.stack.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import tools.jackson.databind.json.JsonMapper;

/** Posts by some authors in turn, from the request to the last feed. Which feeds exist must not change meanwhile. */
final class Writes implements Workload {
    static final String CODE = "posts";
    static final double DESIGN_RATE = 60;
    private static final int PUSHED_POSTS_PER_PULLED = 20;

    private record Author(int user, String token, int inserts) {}

    private final Stage stage;
    private final List<Author> authors;
    private final List<Author> pulledAuthors;
    private final int port;
    private IntSupplier draw;
    private boolean forgetsAuthors;
    private long insertsAcknowledged;
    private long insertsDue;
    private long insertsMade;
    private int turn;
    private int pulledTurn;
    private int sent;

    Writes(Stage stage, int[] authors) {
        this.stage = stage;
        this.authors = withTokens(stage, authors);
        this.pulledAuthors = withTokens(stage, stage.cast.pulled());
        this.port = stage.stack.serverOf(Service.POST_SERVICE).port();
        this.draw = () -> turn % authors.length;
        startCounting();
    }

    /** Lets the authors post in another order than in turn, by their places in the list. */
    Writes drawnBy(IntSupplier places) {
        draw = places;
        return this;
    }

    /** Lets each author post once, so that he is in the caches. */
    Writes byRecentAuthors() {
        Flow posts = Flow.through(authors.stream()
                .map(author -> post(author, post -> Optional.empty()))
                .toList());
        Generator.run(List.of(posts), Reads.NO_HURRY, second -> true);
        awaitDelivery(posts.tally());
        verify();
        return this;
    }

    /** Makes every post like its author's first in a long while, so that his viewer has to be loaded. */
    Writes asFirstPosts() {
        forgetsAuthors = true;
        return this;
    }

    Subject as(String name) {
        return new Subject(name, CODE, BenchStack.PRODUCT, this);
    }

    double insertsAPost() {
        return authors.stream().mapToInt(Author::inserts).average().orElseThrow();
    }

    /** That rate of posts by its authors, and a twentieth more by the pulled ones. */
    Flow besidePulledAuthors(double rate, Duration time) {
        return Flow.at(rate * (1 + 1.0 / PUSHED_POSTS_PER_PULLED), time, () -> {
            boolean isPulled = !pulledAuthors.isEmpty() && turn >= (pulledTurn + 1) * PUSHED_POSTS_PER_PULLED;
            return post(
                    isPulled ? pulledAuthors.get(pulledTurn++ % pulledAuthors.size()) : nextAuthor(),
                    post -> Optional.empty());
        });
    }

    /** Each operation goes on with the call that is made for its post, if any. */
    Flow flow(double rate, Duration time, Function<Posting, Optional<Call>> further) {
        return Flow.at(rate, time, () -> post(nextAuthor(), further));
    }

    /** Tells of each post, with the {@link System#nanoTime} at which its request was first sent. */
    Flow timedFlow(double rate, Duration time, ObjLongConsumer<Posting> posted) {
        return Flow.at(rate, time, () -> {
            long sentAt = System.nanoTime();
            return post(nextAuthor(), post -> {
                posted.accept(post, sentAt);
                return Optional.empty();
            });
        });
    }

    /** Another load may have had a turn. */
    @Override
    public void prepare(double rate, Duration time) {
        startCounting();
    }

    @Override
    public Outcome run(double rate, Duration time) {
        Flow flow = flow(rate, time, post -> Optional.empty());
        Generator.run(List.of(flow), Reads.PATIENCE, second -> true);
        awaitDelivery(flow.tally());
        return new Outcome(flow.tally().answers(), flow.tally().refusals());
    }

    /**
     * The worker's count tells it at once. The watermark, which trails, ends the wait if that comes out short, and has
     * to be waited for after a refusal, since such a post may have been stored all the same.
     */
    void awaitDelivery(Tally posts) {
        PostId now = Snowflakes.justBefore(Instant.now());
        Waiting.until("the posts are delivered", () -> {
            boolean isPassed = stage.redis().watermark().isAbove(now);
            insertsMade = FanoutCounts.inserts(stage.stack);
            return isPassed || (posts.refusals() + posts.errors() == 0 && insertsMade >= insertsAcknowledged);
        });
    }

    @Override
    public void verify() {
        insertsDue += stage.learnNewPosts().stream()
                .mapToLong(post -> insertsOf(stage, post.author()))
                .sum();
        insertsAcknowledged = insertsDue;
        if (insertsMade != insertsDue) {
            throw new BenchException(
                    "The worker has made %,d inserts where the model has %,d.".formatted(insertsMade, insertsDue));
        }
    }

    private void startCounting() {
        insertsMade = FanoutCounts.inserts(stage.stack);
        insertsAcknowledged = insertsMade;
        insertsDue = insertsMade;
    }

    private Author nextAuthor() {
        turn++;
        return authors.get(draw.getAsInt());
    }

    private Call post(Author author, Function<Posting, Optional<Call>> further) {
        if (forgetsAuthors) {
            stage.redis().forgetViewerOf(author.user());
        }
        String json = JsonMapper.shared().writeValueAsString(Texts.of(++sent));
        return Call.post(port, "/posts", author.token(), json).readBy(reply -> {
            Posting post = Page.Post.parse(reply).asPosting();
            stage.model.ledger().acknowledge(post, stage.cast.isPulled(author.user()), System.nanoTime());
            insertsAcknowledged += author.inserts();
            return further.apply(post);
        });
    }

    private static List<Author> withTokens(Stage stage, int[] users) {
        List<String> tokens = stage.tokens.of(users);
        return IntStream.range(0, users.length)
                .mapToObj(index -> new Author(users[index], tokens.get(index), insertsOf(stage, users[index])))
                .toList();
    }

    private static int insertsOf(Stage stage, int author) {
        return stage.cast.isPulled(author) ? 0 : stage.feeds().audienceOf(author);
    }
}
