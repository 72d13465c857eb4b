package dev.tideline.system.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.client.Client;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import dev.tideline.system.fixture.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Workers come and go. The steps build on one another, because each start of a worker takes seconds. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class WorkersIT extends SystemTest {
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(6);
    private static final int AUDIENCE = 60;
    private static final User POPULAR = tideline.signUp();
    private static final List<User> FOLLOWERS = followersOf(POPULAR, AUDIENCE);
    private static String second = "";

    @AfterAll
    static void backToOneWorker() {
        tideline.stack().stop(second);
        tideline.stack().start(Tideline.WORKER);
        tideline.awaitWell();
    }

    @Test
    @Order(1)
    void aSecondWorkerTakesItsShareOfOnePostsChunks() {
        second = tideline.stack()
                .addReplica(
                        Tideline.WORKER,
                        Map.of(
                                "SPRING_KAFKA_CONSUMER_PROPERTIES_MAX_POLL_INTERVAL_MS",
                                Long.toString(POLL_INTERVAL.toMillis()),
                                "SPRING_KAFKA_CONSUMER_PROPERTIES_GROUP_INSTANCE_ID",
                                "second"));
        await().until(() -> Topics.LANES.stream()
                .allMatch(lane -> tideline.topics().members(lane).size() == 2));
        double before = deliveries(Tideline.WORKER);
        long onlineChunks = tideline.topics().written("online-chunks");

        withThreshold(AUDIENCE, () -> tideline.awaitDelivered(POPULAR.post()));

        assertThat(tideline.topics().written("online-chunks")).isEqualTo(onlineChunks + AUDIENCE / 2);
        assertThat(deliveries(second)).isPositive();
        assertThat(deliveries(Tideline.WORKER)).isGreaterThan(before);
        assertThat(FOLLOWERS).allMatch(follower -> tideline.cachedIds(follower) == 1);
    }

    @Test
    @Order(2)
    void aWorkerKilledInTheMiddleOfAFanOutLosesNothing() {
        withThreshold(AUDIENCE, () -> {
            long post = POPULAR.post();
            slowRedisUntil(() -> tideline.topics().backlog("chunks") > 0);
            tideline.stack().kill(Tideline.WORKER);
            assertThat(tideline.topics().backlog("chunks")).isPositive();

            tideline.awaitDelivered(post);
        });

        assertThat(FOLLOWERS).allMatch(follower -> tideline.cachedIds(follower) == 2);
    }

    @Test
    @Order(3)
    void aFanOutLongerThanThePollIntervalCausesNoRebalanceAndHoldsUpNoOtherAuthor() {
        reader.follow(author).page();
        tideline.awaitIdle();
        List<String> members = memberIds();

        withThreshold(AUDIENCE, () -> {
            List<Long> posts = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                long written = tideline.topics().written("chunks");
                posts.add(POPULAR.post());
                slowRedisUntil(() -> tideline.topics().written("chunks") > written);
            }
            long ordinary = author.post();
            Instant end = Instant.now().plus(POLL_INTERVAL);
            slowRedisUntil(
                    () -> Instant.now().isAfter(end) && reader.page().ids().contains(ordinary));
            assertThat(tideline.topics().backlog("chunks"))
                    .as("still under way")
                    .isPositive();
            assertThat(Long.parseLong(reader.page().newer())).isLessThan(posts.get(2));

            tideline.awaitDelivered(ordinary);
        });

        assertThat(FOLLOWERS).allMatch(follower -> tideline.cachedIds(follower) == 5);
        assertThat(memberIds()).isEqualTo(members);
    }

    /** Another consumer that takes its static name is a fatal error to a listener. */
    @Test
    @Order(4)
    void aWorkerWhoseListenerDiesTurnsRed() {
        Client worker = Client.at(tideline.stack().port(second));
        worker.get("/livez").expect(200);
        Map<String, Object> impostor = Map.of(
                "bootstrap.servers",
                tideline.stack().kafkaBootstrapServers(),
                "group.id",
                "tideline.feed-work",
                "group.instance.id",
                "second",
                "enable.auto.commit",
                "false",
                "session.timeout.ms",
                "6000");

        try (var consumer = new KafkaConsumer<>(impostor, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of("tideline.feed-work"));
            await().pollInSameThread().until(() -> {
                consumer.poll(Duration.ofMillis(100));
                return worker.get("/livez").status() == 503;
            });
        }

        assertThat(tideline.operator(second).get("/actuator/health").expect(503).text("status"))
                .isEqualTo("DOWN");
    }

    @Test
    @Order(5)
    void withoutWorkersRemovalsShowInTheVeryNextRead() {
        tideline.stack().stop(second);
        List<User> others = Stream.generate(tideline::signUp).limit(4).toList();
        List<Long> theirs = others.stream().map(User::post).toList();
        List<Long> his = author.post(3);
        reader.follow(author).follow(others.toArray(User[]::new));
        assertThat(reader.scroll()).isEqualTo(User.newestFirst(his, theirs));

        author.delete("posts", his.get(0));
        reader.put("hidden", his.get(1));
        reader.delete("follows", others.get(0).id());
        reader.put("mutes", others.get(1).id());
        reader.put("blocks", others.get(2).id());
        others.get(3).put("blocks", reader.id());
        assertThat(reader.scroll()).containsExactly(his.get(2));

        reader.delete("hidden", his.get(1));
        reader.delete("mutes", others.get(1).id());
        assertThat(reader.scroll()).containsExactly(his.get(1), his.get(2), theirs.get(1));
    }

    /** Lets writes through only now and then, and well within their time-out. */
    private static void slowRedisUntil(Callable<Boolean> done) {
        await().pollInterval(Duration.ofMillis(1)).until(() -> {
            tideline.redis().clientPause(400);
            boolean isDone = done.call();
            if (!isDone) {
                tideline.redis().ping();
            }
            return isDone;
        });
    }

    private static List<String> memberIds() {
        return Topics.LANES.stream()
                .flatMap(lane -> tideline.topics().members(lane).stream())
                .map(MemberDescription::consumerId)
                .toList();
    }

    private static double deliveries(String worker) {
        return tideline.metric(worker, "tideline_fanout_deliveries_total");
    }
}
