package dev.tideline.system.compatibility;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tideline.system.checker.Webhook;
import dev.tideline.system.client.Client;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Database;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import dev.tideline.system.fixture.Topics.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

/**
 * Restarts today's services on the databases of each release. They stay on those, so no other class can follow this
 * one.
 */
@Order(Integer.MAX_VALUE)
@ParameterizedClass(name = "from {0}")
@MethodSource("dev.tideline.system.compatibility.Release#all")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class UpgradeIT extends SystemTest {
    private static final String DEAD_LETTERS = "dead-letters";

    private record Restored(Backlog backlog, List<Message> unsent, Supplier<List<Message>> sent, long deadLetters) {}

    private static final Map<Release, Restored> restored = new HashMap<>();
    private static final Webhook backend = new Webhook();

    private final Release release;
    private final Restored start;

    UpgradeIT(Release release) {
        this.release = release;
        this.start = requireNonNull(restored.get(release));
    }

    /** A service migrates as it starts, and does not start if a migration that the release ran has been edited. */
    @BeforeParameterizedClassInvocation
    static void upgrade(Release release) {
        Database posts = load(release, Tideline.POSTS);
        Database people = load(release, Tideline.FOLLOWS);
        Backlog backlog = new Backlog(posts, people, tideline.topics());
        List<Message> unsent =
                Stream.of(posts, people).flatMap(UpgradeIT::dueIn).toList();
        restored.put(
                release,
                new Restored(
                        backlog,
                        unsent,
                        tideline.topics().watchWithPublicEvents(),
                        tideline.topics().written(DEAD_LETTERS)));

        Map<String, String> settings = new HashMap<>(Story.SETTINGS);
        settings.putAll(backend.settings());
        settings.put("SPRING_DATASOURCE_URL", posts.urlOf(release + "-${spring.application.name}"));
        // Redis numbers its databases, and this one is still empty.
        settings.put("TIDELINE_REDIS_URL", tideline.stack().redisUrl() + "/" + restored.size());
        tideline.stack().restartServices(settings);
        tideline.awaitWell();
        backlog.awaitDone();
    }

    @Test
    @Order(1)
    void whatWasLeftInTheOutboxesIsSent() {
        assertThat(start.unsent()).isNotEmpty();
        assertThat(start.sent().get()).containsAll(start.unsent());
    }

    @Test
    @Order(2)
    void theStoredDataGivesTheRecordedReplies() {
        assertThat(changedReplies()).isEmpty();
    }

    @Test
    @Order(3)
    void aWorkerHandlesTheRecordedEvents() {
        tideline.topics().send(release.events());
        start.backlog().awaitDone();

        assertThat(start.sent().get()).containsAll(release.events());
        assertThat(tideline.topics().written(DEAD_LETTERS)).isEqualTo(start.deadLetters());
        assertThat(changedReplies()).isEmpty();
    }

    @Test
    @Order(4)
    void lifeGoesOnFromTheStoredData() {
        User ines = signIn("ines");
        User otto = signIn("otto");
        User tove = signIn("tove");
        long old = ines.page("limit=100").posts().stream()
                .filter(post -> post.author() == otto.id())
                .findFirst()
                .orElseThrow()
                .id();

        otto.client().send("PATCH", "/posts/" + old, Map.of("text", "Edited")).expect(200);
        assertThat(ines.client().get("/posts/" + old).text("text")).isEqualTo("Edited");
        otto.delete("posts", old);
        long fresh = otto.post();
        await().untilAsserted(() -> assertThat(ines.scroll()).contains(fresh).doesNotContain(old));

        ines.follow(tove);
        assertThat(ines.client()
                        .get("/users/me/following")
                        .json()
                        .at("/users/0/handle")
                        .stringValue())
                .isEqualTo("tove");
    }

    @Test
    @Order(5)
    void theMetricsKeepTheirNamesAndLabels() {
        assertThat(Names.ofMetrics(tideline)).containsAll(release.lines(Release.METRICS));
    }

    @Test
    @Order(6)
    void whatAWebhookHadRefusedReachesIt() {
        assumeTrue(release.undelivered().isPresent(), "The release had no webhooks");
        Undelivered left = release.undelivered().orElseThrow();

        left.resume(tideline);

        await().untilAsserted(() -> assertThat(backend.events())
                .contains(
                        JsonMapper.shared().readTree(left.retry().value()),
                        JsonMapper.shared().readTree(left.deadLetter().value())));
    }

    private List<String> changedReplies() {
        assertThat(release.exchanges()).isNotEmpty();
        return release.exchanges().stream()
                .flatMap(then -> then.differencesIn(Exchange.of(then.request(), tideline)).stream())
                .toList();
    }

    private static Database load(Release release, String service) {
        Database database = new Database(tideline.stack(), service).create(release + "-" + service);
        database.run(release.text(Release.dumpOf(service)));
        return database;
    }

    private static Stream<Message> dueIn(Database database) {
        return database.texts("""
                select json_build_object('topic', topic, 'key', key, 'value', payload,
                                         'headers', json_strip_nulls(json_build_object(
                                             'traceparent', traceparent,
                                             'content-type', case when topic = 'tideline.events'
                                                                  then 'application/cloudevents+json' end)))
                from outbox where due_at <= now()
                """).stream().map(row -> JsonMapper.shared().readValue(row, Message.class));
    }

    private static User signIn(String handle) {
        Client client = User.signIn(tideline.gateway(), handle);
        return new User(Long.parseLong(client.get("/users/me").expect(200).text("id")), handle, client);
    }
}
