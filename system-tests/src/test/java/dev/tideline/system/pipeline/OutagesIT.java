package dev.tideline.system.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.servers.kafka.Kafka;
import dev.tideline.system.client.Client;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import dev.tideline.system.stack.TestStack;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class OutagesIT extends SystemTest {
    /** A failing event is tried about once a second, so 120 is an outage of two minutes. */
    private static final int RETRIES = Integer.getInteger("outage.retries", 8);

    @BeforeEach
    void cacheAFeed() {
        reader.follow(author).page();
    }

    @Test
    void withKafkaDownMyPostIsOnTopAndARelayKilledBeforeTheAcknowledgementShowsItOnce() {
        author.page();
        tideline.awaitDelivered(author.post());
        tideline.awaitIdle();
        List<Long> posts = new ArrayList<>(reader.scroll());

        tideline.during(TestStack::freeze, "kafka", () -> {
            posts.add(0, author.post());
            assertThat(author.scroll()).isEqualTo(posts);
            await("the relay sending")
                    .until(() -> tideline.posts()
                                    .number(
                                            "select count(*) from pg_stat_activity where datname = current_database() and state = 'idle in transaction' and query like 'delete from outbox%' and state_change < now() - interval '200 ms'")
                            == 1);
            assertThat(tideline.metric(Tideline.POSTS, "tideline_outbox_age_seconds"))
                    .isPositive();
            tideline.stack().kill(Tideline.POSTS);
            long unacknowledged = tideline.posts().number("select count(*) from outbox");
            tideline.stack().start(Tideline.POSTS);
            assertThat(unacknowledged).isOne();
        });

        tideline.awaitDelivered(posts.get(0));
        assertThat(reader.scroll()).isEqualTo(posts);
        assertThat(tideline.cachedIds(reader)).isEqualTo(2);
    }

    @Test
    void postsThatKafkaLosesWithItsDataWhileTheWorkersAreStoppedReachACachedFeed() {
        List<Long> posts = new ArrayList<>(List.of(author.post()));
        tideline.awaitDelivered(posts.get(0));
        assertThat(reader.scroll()).isEqualTo(posts);

        tideline.during(TestStack::stop, Tideline.WORKER, () -> {
            posts.addAll(0, author.post(12));
            await("the relay")
                    .until(() -> tideline.posts().number("select count(*) from outbox where due_at <= now()") == 0);
            emptyKafka();
        });

        tideline.awaitDelivered(posts.get(0));
        assertThat(reader.scroll()).isEqualTo(posts);
        assertThat(losses()).isOne();
        assertThat(tideline.stack().log(Tideline.WORKER)).contains("Kafka has lost events on tideline.posts");
    }

    @Test
    void runningServicesGoOnWithAKafkaThatComesBackEmpty() {
        List<Long> posts = new ArrayList<>(List.of(author.post()));
        tideline.awaitDelivered(posts.get(0));
        double before = losses();

        emptyKafka();
        posts.add(0, author.post());

        tideline.awaitDelivered(posts.get(0));
        assertThat(reader.scroll()).isEqualTo(posts);
        assertThat(losses()).isEqualTo(before + 1);
        assertThat(tideline.topics().producerIds("posts"))
                .as("IDs that the new Kafka could give out a second time")
                .isEmpty();
        tideline.awaitWell();
    }

    @ParameterizedTest
    @ValueSource(strings = {"redis", "follow-service"})
    void eventsWaitForAPartThatIsAwayAndNoneIsLost(String part) {
        List<Long> posts = new ArrayList<>(List.of(author.post()));
        tideline.awaitIdle();
        long deadLetters = tideline.topics().written("dead-letters");
        double before = retries();

        tideline.during(part.equals("redis") ? TestStack::freeze : TestStack::kill, part, () -> {
            posts.addAll(0, author.post(3));
            await().atMost(Duration.ofSeconds(60 + 3L * RETRIES))
                    .pollInterval(Duration.ofMillis(500))
                    .until(() -> retries() >= before + RETRIES);
            assertThat(tideline.metric(Tideline.FEEDS, "tideline_delivery_lag_seconds"))
                    .isGreaterThan(RETRIES / 3.0);
        });

        tideline.awaitDelivered(posts.get(0));
        assertThat(tideline.cachedIds(reader)).isEqualTo(4);
        assertThat(reader.scroll()).isEqualTo(posts);
        assertThat(tideline.topics().written("dead-letters")).isEqualTo(deadLetters);
    }

    @Test
    void aCachedPageIsServedWhileThePulledSetCannotBeLoaded() {
        long post = author.post();
        tideline.awaitDelivered(post);
        tideline.awaitIdle();
        reader.page();

        tideline.during(TestStack::freeze, Tideline.FOLLOWS, () -> {
            tideline.redis().del("pulled");
            await().during(Duration.ofSeconds(2)).until(() -> reader.scroll().equals(List.of(post)));
        });
    }

    @Test
    void aRefillThatCannotBeMadeLeavesTheCachedFeedAlone() {
        User other = tideline.signUp();
        reader.follow(other).page();
        long post = author.post();
        tideline.awaitDelivered(post);
        tideline.awaitIdle();
        reader.page();
        Supplier<Double> retries =
                () -> tideline.metric(Tideline.WORKER, "tideline_lane_retries_total", "tideline.feed-work");
        double before = retries.get();

        tideline.during(TestStack::freeze, Tideline.POSTS, () -> {
            reader.delete("follows", other.id());
            await().until(() -> retries.get() > before);

            assertThat(reader.scroll()).containsExactly(post);
        });
    }

    @Test
    void anEventThatCannotBeParsedBecomesADeadLetterAndTheRestFlow() {
        Client operator = tideline.operator(Tideline.WORKER);
        long first = author.post();
        tideline.topics().send("posts", Long.toString(author.id()), "{\"type\":\"from_the_future\"}");
        long second = author.post();

        tideline.awaitDelivered(second);

        assertThat(reader.scroll()).containsExactly(second, first);
        JsonNode letter =
                operator.get("/actuator/deadletters").expect(200).json().at("/letters/0");
        assertThat(letter.get("topic").stringValue()).isEqualTo("tideline.posts");
        assertThat(letter.get("payload").stringValue()).isEqualTo("{\"type\":\"from_the_future\"}");
        assertThat(letter.get("cause").stringValue()).contains("from_the_future");

        assertThat(operator.send("POST", "/actuator/deadletters")
                        .expect(200)
                        .json()
                        .get("letters"))
                .containsExactly(letter);
        tideline.awaitIdle();
        JsonNode again = operator.send("DELETE", "/actuator/deadletters")
                .expect(200)
                .json()
                .get("letters");
        assertThat(again)
                .singleElement()
                .matches(back ->
                        back.get("offset").asLong() > letter.get("offset").asLong());
        assertThat(operator.get("/actuator/deadletters").json().get("letters")).isEmpty();
    }

    private static void emptyKafka() {
        tideline.stack().rewire("kafka", server -> withNewFolder((Kafka) server), Map.of());
    }

    private static Kafka withNewFolder(Kafka kafka) {
        return new Kafka(
                kafka.data().resolve("anew"), kafka.port(), kafka.controllerPort(), kafka.jvmOptions(), kafka.cache());
    }

    private static double losses() {
        return tideline.metric(Tideline.WORKER, "tideline_lane_losses_total", "tideline.posts");
    }

    private static double retries() {
        return tideline.metric(Tideline.WORKER, "tideline_lane_retries_total", "tideline.posts");
    }
}
