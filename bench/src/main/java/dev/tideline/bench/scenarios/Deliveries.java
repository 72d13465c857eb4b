package dev.tideline.bench.scenarios;

import static dev.tideline.bench.report.Figure.Bound.AT_LEAST;
import static dev.tideline.bench.report.Figure.Bound.AT_MOST;
import static dev.tideline.bench.report.Figure.ratioByWindow;

import dev.tideline.bench.Progress;
import dev.tideline.bench.cpu.Cost;
import dev.tideline.bench.cpu.Subject;
import dev.tideline.bench.cpu.Usage;
import dev.tideline.bench.data.Users;
import dev.tideline.bench.pushing.JobQueue;
import dev.tideline.bench.pushing.PacedPosts;
import dev.tideline.bench.pushing.PlainRedis;
import dev.tideline.bench.pushing.ScoredFeeds;
import dev.tideline.bench.report.Figure;
import dev.tideline.bench.report.Results;
import dev.tideline.bench.stack.BenchStack;
import dev.tideline.bench.stack.Feeds;
import dev.tideline.bench.stack.ProductClient;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.redis.Keys;
import dev.tideline.servers.process.ServerProcess;
import dev.tideline.servers.redis.Redis;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;

/**
 * Deliveries per CPU-second, from the POST to the feeds, in turns with three other ways to make the same inserts. Those
 * get their posts and followers for nothing, and have Redis servers of their own. First the feeds are as deep as their
 * readers have left them, and then all are full. The targets are for authors who have posted recently; an
 * author's first post is measured too.
 */
final class Deliveries {

    private static final List<String> CLIENT_AND_REDIS = List.of(Usage.GENERATOR, BenchStack.REDIS);
    private static final double FIRST_RATE = 100;

    private final Stage stage;
    private final List<int[]> audiences;
    private final int[] followers;
    private final double insertsAPost;

    private Deliveries(Stage stage) {
        this.stage = stage;
        this.audiences = Arrays.stream(stage.cast.posters())
                .mapToObj(stage.graph::followersOf)
                .toList();
        this.followers =
                audiences.stream().flatMapToInt(Arrays::stream).distinct().toArray();
        this.insertsAPost = stage.graph.meanFollowers(stage.cast.posters());
    }

    static void run(Stage stage) {
        Deliveries deliveries = new Deliveries(stage);
        PlainRedis plain = new PlainRedis(stage.stack.anotherRedis());
        Redis alone = stage.stack.anotherRedis();
        List<ServerProcess> servers = List.of(
                stage.stack.launch(plain).awaitReady(),
                stage.stack.launch(alone).awaitReady());
        try (ScoredFeeds feeds = new ScoredFeeds(plain.port(), stage.redis().cap());
                JobQueue queue = new JobQueue(plain.port(), stage.redis().cap());
                ProductClient client = new ProductClient(alone.url(), stage.stack.settings())) {
            deliveries.fill(feeds);
            stage.feeds().fillAsUsed(stage.cast.active());
            Subject jobs = deliveries.baseline("job per follower", CLIENT_AND_REDIS, queue);
            Subject pipeline = deliveries.baseline("plain pipeline", CLIENT_AND_REDIS, feeds::deliverByPipeline);
            deliveries.toFeedsAsUsed(jobs, pipeline, deliveries.redisAlone(alone, client));
            deliveries.toFullFeeds(jobs);
            stage.results.add(
                    Figure.of("Those two baselines: bytes of a feed", (double) feeds.bytesOf(deliveries.followers[0])));
        } finally {
            servers.forEach(ServerProcess::kill);
            stage.spoil(); // Its posts would count in the memory of a later scenario.
        }
    }

    private void toFeedsAsUsed(Subject byJobs, Subject byPipeline, Subject byRedisAlone) {
        Subject recent =
                new Writes(stage, stage.cast.posters()).byRecentAuthors().as("post");
        Subject firstPosts =
                new Writes(stage, stage.cast.posters()).asFirstPosts().as("author's first post");
        stage.meter.takeAsWarm(Writes.CODE, stage.meter.warmUpServices(recent));
        List<Cost> costs = inTurns(recent, byJobs, firstPosts, byPipeline, byRedisAlone);
        Cost post = costs.get(0);
        Cost jobs = costs.get(1);
        Cost first = costs.get(2);
        Cost pipeline = costs.get(3);
        Cost alone = costs.get(4);
        costs.forEach(stage.results::add);
        Stream.of(
                        rate("", post),
                        rate(", author's first post", first),
                        rate(", job per follower", jobs),
                        rate(", plain pipeline", pipeline),
                        rate(", Redis alone", alone),
                        Figure.of("Deliveries: share of the feeds that are full", shareOfFullFeeds()),
                        ratioByWindow("Deliveries: times job per follower", jobs, post)
                                .mustBe(AT_LEAST, 10),
                        ratioByWindow("Deliveries: times job per follower, author's first post", jobs, first),
                        ratioByWindow("Deliveries: times plain pipeline", pipeline, post),
                        ratioByWindow("Deliveries: share of Redis alone", alone, post),
                        Figure.of(
                                        "Post: CPU outside Redis, µs",
                                        post.micros() - post.microsOf(List.of(BenchStack.REDIS)))
                                .mustBe(AT_MOST, 2_000))
                .forEach(stage.results::add);
    }

    private void toFullFeeds(Subject byJobs) {
        List<Cost> costs = inTurns(stage.writesToFullFeeds().byRecentAuthors().as("post to full feeds"), byJobs);
        Cost post = stage.results.add(costs.get(0));
        stage.results.add(rate(", full feeds", post));
        stage.results.add(ratioByWindow("Deliveries: times job per follower, full feeds", costs.get(1), post));
    }

    private List<Cost> inTurns(Subject... subjects) {
        return stage.meter.measureInTurns(subjects[0].name(), List.of(subjects));
    }

    private Figure rate(String of, Cost cost) {
        return Figure.perCpuSecond(Results.DELIVERY_RATE + of, insertsAPost, cost);
    }

    private double shareOfFullFeeds() {
        return (double) Arrays.stream(followers).filter(stage.feeds()::isFull).count() / followers.length;
    }

    private void fill(ScoredFeeds feeds) {
        Progress progress = new Progress("feeds filled for the baselines", followers.length);
        for (int follower : followers) {
            feeds.fill(follower, stage.model.postsBy(Arrays.stream(stage.graph.followeesOf(follower))));
            progress.advance(1);
        }
    }

    /** On copies of the feeds, since these IDs are of no post. */
    private Subject redisAlone(Redis server, ProductClient client) {
        try (Jedis from = stage.connectToRedis();
                Jedis to = new Jedis(Redis.HOST, server.port())) {
            for (int follower : followers) {
                String key = Keys.feed(Users.id(follower));
                to.restore(key, from.pttl(key), from.dump(key));
            }
        }
        return baseline(
                "Redis alone",
                List.of(BenchStack.REDIS),
                (post, audience) -> client.timelines().push(List.of(new PostId(post)), Feeds.of(audience)));
    }

    private Subject baseline(String pattern, List<String> counted, PacedPosts.Writer writer) {
        stage.meter.takeAsWarm(pattern, FIRST_RATE);
        return new Subject("post by " + pattern, pattern, counted, new PacedPosts(audiences, writer));
    }
}
