package dev.tideline.bench.scenarios;

import dev.tideline.bench.BenchException;
import dev.tideline.bench.Waiting;
import dev.tideline.bench.cpu.Subject;
import dev.tideline.bench.cpu.Workload;
import dev.tideline.bench.data.Texts;
import dev.tideline.bench.load.Call;
import dev.tideline.bench.load.Flow;
import dev.tideline.bench.load.Generator;
import dev.tideline.bench.stack.BenchStack;
import dev.tideline.bench.stack.FanoutCounts;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.local.stack.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import tools.jackson.databind.json.JsonMapper;

/** Posts by some authors in turn, from the request to the last feed. Which feeds exist must not change meanwhile. */
final class Writes implements Workload {
    static final double DESIGN_RATE = 60;

    private final Stage stage;
    private final int[] authors;
    private final int[] audiences;
    private final List<String> tokens;
    private final int port;
    private FanoutCounts counts;
    private long followersDue;
    private long insertsDue;
    private int sent;

    Writes(Stage stage, int[] authors) {
        this.stage = stage;
        this.authors = authors.clone();
        this.audiences = Arrays.stream(authors).map(stage.feeds()::audienceOf).toArray();
        this.tokens = stage.tokens.of(authors);
        this.port = stage.stack.serverOf(Service.POST_SERVICE).port();
        this.counts = FanoutCounts.of(stage.stack);
        this.followersDue = counts.followers();
        this.insertsDue = counts.inserts();
    }

    Subject as(String name) {
        return new Subject(name, "posts", BenchStack.PRODUCT, this);
    }

    double followersAPost() {
        return stage.graph.meanFollowers(authors);
    }

    double insertsAPost() {
        return Arrays.stream(audiences).average().orElseThrow();
    }

    Flow flow(double rate, Duration time) {
        return Flow.at(rate, time, this::nextPost);
    }

    /** Each reply goes to a reader that is made for the post's author. */
    Flow flow(double rate, Duration time, IntFunction<Call.Reader> readerOfAuthor) {
        return Flow.at(rate, time, () -> {
            Call.Reader reader = readerOfAuthor.apply(authors[sent % authors.length]);
            return nextPost().readBy(reader);
        });
    }

    @Override
    public long run(double rate, Duration time) {
        Flow flow = flow(rate, time);
        Generator.run(List.of(flow), Reads.PATIENCE, second -> true);
        Reads.requireNoRefusals(flow.tally());
        awaitDelivery();
        return flow.tally().answers();
    }

    /** The worker's counts tell it at once. The watermark, which trails, ends the wait if they come out short. */
    void awaitDelivery() {
        PostId now = Snowflakes.justBefore(Instant.now());
        Waiting.until("the posts are delivered", () -> {
            boolean isPassed = stage.redis().watermark().isAbove(now);
            counts = FanoutCounts.of(stage.stack);
            return isPassed || counts.followers() >= followersDue;
        });
    }

    @Override
    public void verify() {
        stage.learnNewPosts();
        if (counts.inserts() != insertsDue) {
            throw new BenchException(
                    "The worker has made %,d inserts where the model has %,d.".formatted(counts.inserts(), insertsDue));
        }
    }

    private Call nextPost() {
        int index = sent++ % authors.length;
        followersDue += stage.graph.followersOf(authors[index]).length;
        insertsDue += audiences[index];
        return Call.post(port, "/posts", tokens.get(index), JsonMapper.shared().writeValueAsString(Texts.of(sent)));
    }
}
