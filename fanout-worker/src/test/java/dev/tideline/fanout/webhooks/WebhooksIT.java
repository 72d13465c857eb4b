package dev.tideline.fanout.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.tideline.common.events.Envelope;
import dev.tideline.common.events.EventSender;
import dev.tideline.common.events.Lane;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.posts.Kind;
import dev.tideline.common.publicevents.PublicEvent;
import dev.tideline.fanout.lanes.DeadLetters;
import dev.tideline.fanout.testing.Backend;
import dev.tideline.fanout.testing.WorkerTest;
import io.cloudevents.CloudEvent;
import io.cloudevents.SpecVersion;
import io.cloudevents.core.provider.EventFormatProvider;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.health.contributor.Status;
import org.springframework.kafka.core.KafkaAdmin;

class WebhooksIT extends WorkerTest {
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private final Set<String> accepted = ConcurrentHashMap.newKeySet();
    private final Backend.Behaviour accept = (request, exchange) -> {
        exchange.sendResponseHeaders(204, -1);
        accepted.add(request.body());
    };

    @AfterEach
    void letEverythingThrough() {
        backend.behave(Backend.status(204));
        released.complete(true);
        await().until(() -> isWorkedOff(Queue.NEW) && isWorkedOff(Queue.RETRIES));
    }

    @Test
    void aStandardWebhooksVerifierAndACloudEventsParserAcceptWhatIsSent() throws Exception {
        Webhook verifier = new Webhook(Backend.SECRET);
        for (PublicEvent event : List.of(
                PublicEvent.post(
                        PublicEvent.Type.POST_CREATED, new PostId(5), idOf(author), new Kind.Original(), "é/1", null),
                PublicEvent.relation(PublicEvent.Type.FOLLOW_DELETED, idOf(reader), idOf(author)),
                PublicEvent.user(PublicEvent.Type.USER_CREATED, idOf(reader), "auth0|5f7c/é🙂"))) {
            String sent = announce(event);
            await().until(() -> !requestsWith(sent).isEmpty());
            Backend.Request request = requestsWith(sent).get(0);

            verifier.verify(request.body(), request.headers().map());
            assertThatThrownBy(() -> verifier.verify(
                            request.body() + " ", request.headers().map()))
                    .isInstanceOf(WebhookVerificationException.class);
            CloudEvent parsed = EventFormatProvider.getInstance()
                    .resolveFormat(request.headers().firstValue("Content-Type").orElseThrow())
                    .deserialize(request.body().getBytes(UTF_8));
            assertThat(parsed.getSpecVersion()).isEqualTo(SpecVersion.V1);
            assertThat(parsed.getId()).isEqualTo(request.id());
            assertThat(parsed.getType()).isEqualTo(event.type().wireName());
            assertThat(new String(parsed.getData().toBytes(), UTF_8)).contains('"' + event.key() + '"');
            assertThat(request.path()).endsWith(Backend.TOKEN_IN_URL);
        }
    }

    @Test
    void anEventThatIsRefusedStepsAsideAndIsNotLost() {
        Envelope first = follow();
        String awkward = first.payload();
        backend.behave((request, exchange) ->
                (request.body().equals(awkward) ? Backend.status(500) : accept).answer(request, exchange));
        double refusals = service.count("tideline.webhook.attempts", "result", "refused");

        service.bean(EventSender.class).send(List.of(first));
        List<String> later = announceFollows(40);

        await().until(() -> accepted.containsAll(later) && requestsWith(awkward).size() >= 2);
        await().until(() -> lagOf("retries") > 0);
        backend.behave(accept);
        await().until(() -> accepted.contains(awkward) && lagOf("retries") == 0);
        assertThat(requestsWith(awkward).stream().map(Backend.Request::id).distinct())
                .hasSize(1);
        assertThat(service.count("tideline.webhook.attempts", "result", "refused"))
                .isGreaterThanOrEqualTo(refusals + 2);
        assertThat(service.log())
                .contains("status 500")
                .doesNotContain(Backend.TOKEN_IN_URL, Backend.SECRET.substring("whsec_".length()));
    }

    /** With 32 at once, an endpoint that takes 200 ms gets 160 events a second. */
    @Test
    void eventsArePostedSideBySide() {
        AtomicInteger underWay = new AtomicInteger();
        backend.behave((request, exchange) -> {
            if (underWay.incrementAndGet() == 32) {
                released.complete(true);
            }
            released.join();
            underWay.decrementAndGet();
            accept.answer(request, exchange);
        });
        Webhooks webhooks = service.bean(Webhooks.class);
        webhooks.stop();
        List<String> events = announceFollows(64);
        double timeouts = service.count("tideline.webhook.attempts", "result", "timeout");

        webhooks.start();

        await().until(() -> accepted.containsAll(events));
        assertThat(service.count("tideline.webhook.attempts", "result", "timeout"))
                .isEqualTo(timeouts);
    }

    /** What is not committed is what a killed worker's successor reads. */
    @Test
    void anEndpointThatHangsHoldsUpNothingElseAndAfterwardsGetsEverything() {
        backend.behave((request, exchange) -> released.join());
        long committed = committed(Queue.NEW);
        List<String> events = announceFollows(50);
        await().until(() -> !requestsWith(events.get(0)).isEmpty());

        assertThat(committed(Queue.NEW)).isEqualTo(committed);
        assertThat(lagOf("new")).isPositive();
        fill(people.follow(reader, author));
        long post = publish(author);
        assertThat(feedOf(reader)).containsExactly(post);
        service.anybody().get("/livez").expect(200);
        assertThat(service.bean(Webhooks.class).health().getStatus()).isEqualTo(Status.UP);

        backend.behave(accept);
        released.complete(true);
        await().until(() -> accepted.containsAll(events));
    }

    @Test
    void whatCanNeverBeDeliveredBecomesADeadLetterThatCanBeReplayed() {
        DeadLetters letters = service.bean(DeadLetters.class);
        backend.behave(Backend.status(400));
        String event = follow().payload();
        var aged = new ProducerRecord<>(Lane.WEBHOOK_RETRIES.topic(), 0, new byte[0], event.getBytes(UTF_8));
        long longAgo = Instant.now().minus(Duration.ofDays(8)).toEpochMilli();
        aged.headers()
                .add(
                        Attempt.SINCE_HEADER,
                        ByteBuffer.allocate(Long.BYTES).putLong(longAgo).array());
        double before = service.count("tideline.dead.letters");

        service.topics().send("events", "any", "not an event");
        await().until(() -> service.count("tideline.dead.letters") == before + 1);
        assertThat(letters.discard()).extracting(DeadLetters.Letter::payload).contains("not an event");

        service.bean(EventSender.class).sendRecords(List.of(aged));
        await().until(() -> service.count("tideline.dead.letters") == before + 2);
        backend.behave(accept);
        assertThat(letters.replay())
                .singleElement()
                .extracting(DeadLetters.Letter::cause)
                .asString()
                .contains("status 400");
        await().until(() -> accepted.contains(event));
    }

    private Envelope follow() {
        return PublicEvent.relation(PublicEvent.Type.FOLLOW_CREATED, idOf(reader), idOf(author))
                .seal(Instant.now(), null);
    }

    /** They have one key, and so one partition. */
    private List<String> announceFollows(int count) {
        List<Envelope> events = Stream.generate(this::follow).limit(count).toList();
        service.bean(EventSender.class).send(events);
        return events.stream().map(Envelope::payload).toList();
    }

    private static String announce(PublicEvent event) {
        Envelope sealed = event.seal(Instant.now(), null);
        service.bean(EventSender.class).send(List.of(sealed));
        return sealed.payload();
    }

    private static List<Backend.Request> requestsWith(String body) {
        return backend.requests().stream()
                .filter(request -> request.body().equals(body))
                .toList();
    }

    private static double lagOf(String queue) {
        return service.bean(MeterRegistry.class)
                .get("tideline.webhook.lag")
                .tag("queue", queue)
                .gauge()
                .value();
    }

    private static boolean isWorkedOff(Queue queue) {
        return committed(queue) == service.topics().written(queue.lane.topic().replace("tideline.", ""));
    }

    private static long committed(Queue queue) {
        try (Admin admin = Admin.create(service.bean(KafkaAdmin.class).getConfigurationProperties())) {
            return admin
                    .listConsumerGroupOffsets(queue.group)
                    .partitionsToOffsetAndMetadata()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join()
                    .values()
                    .stream()
                    .mapToLong(OffsetAndMetadata::offset)
                    .sum();
        }
    }
}
