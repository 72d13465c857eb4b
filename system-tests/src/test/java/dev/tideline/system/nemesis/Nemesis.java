package dev.tideline.system.nemesis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.checker.FeedChecker;
import dev.tideline.system.checker.Ids;
import dev.tideline.system.checker.Requests;
import dev.tideline.system.checker.Traffic;
import dev.tideline.system.checker.Webhook;
import dev.tideline.system.client.Client;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Tideline;
import io.lettuce.core.api.sync.RedisCommands;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Strikes a stack in rounds. In a round, clients write and read through some episodes of faults, and every reply is
 * checked. Then they stop, the pipeline drains, and each feed gets one chance to equal the model. A webhook
 * must by then have heard of every change.
 */
final class Nemesis implements AutoCloseable {
    /** Then other people take over, so that a feed's scroll stays short. */
    private static final int ROUNDS_A_HISTORY = 3;

    /** The traffic between two episodes. */
    private static final int POSTS_BETWEEN = 3;

    /** Leaves some of the processor to the parts that are starting again. */
    private static final Duration BETWEEN_STEPS = Duration.ofMillis(80);

    /** A reply that comes sooner is the service's own. */
    private static final Duration GATEWAY_GIVES_UP = Duration.ofSeconds(20);

    private static final Duration PROMISED_RECOVERY = Duration.ofSeconds(30);

    private final Tideline tideline;
    private final long seed;

    private final Redelivery redelivery;
    private final KafkaLosses losses;
    private final Saboteur saboteur;
    private final Webhook backend = new Webhook();
    private final Requests requests = new Requests();
    private final Tally tally;

    /** Somebody whose feed nothing changes, and which is therefore all in Redis. */
    private final User bystander;

    private final List<Long> bystandersFeed;

    Nemesis(Tideline tideline, long seed) {
        this.tideline = tideline;
        this.seed = seed;
        User quiet = tideline.signUp();
        this.bystandersFeed = quiet.post(3);
        this.bystander = tideline.signUp().follow(quiet);
        Map<String, String> settings = new HashMap<>(FeedChecker.TINY);
        settings.putAll(FeedChecker.HOLDING_BACK);
        settings.putAll(backend.settings());
        Network network = new Network(tideline.stack(), settings);
        tideline.awaitWell();
        tideline.awaitIdle();
        this.redelivery = new Redelivery(tideline.topics());
        this.losses = new KafkaLosses(tideline, network, backend);
        this.saboteur = new Saboteur(tideline.stack(), network, redelivery, losses, new Random(seed));
        this.tally = new Tally(requests, losses);
    }

    /** Goes on after a round that has failed, with other people, and fails at the end with all that it has found. */
    Tally run(List<List<Episode>> rounds) {
        long deadLetters = losses.deadLetters();
        List<AssertionError> failures = new ArrayList<>();
        int round = 0;
        while (round < rounds.size()) {
            FeedChecker checker = new FeedChecker(tideline, this::primaries, seed + round, requests);
            checker.acquaint();
            try {
                do {
                    play(checker, rounds.get(round));
                } while (++round < rounds.size() && round % ROUNDS_A_HISTORY != 0);
            } catch (AssertionError | RuntimeException e) {
                AssertionError failure = new AssertionError(
                        "Seed %d, round %d, %s: %s".formatted(seed, round, rounds.get(round), e.getMessage()), e);
                System.out.println(failure.getMessage());
                failures.add(failure);
                recover();
                round++;
            }
            tally.addHistory(checker);
        }
        System.out.println(tally);
        System.out.println(backend);
        assertThat(failures).isEmpty();
        assertThat(tally.slowestReply()).as("the slowest reply").isLessThan(GATEWAY_GIVES_UP);
        assertThat(tally.slowestRecovery()).as("the slowest recovery").isLessThan(PROMISED_RECOVERY);

        assertThat(losses.deadLetters()).as("dead letters").isEqualTo(deadLetters);
        return tally;
    }

    private void play(FeedChecker checker, List<Episode> round) {
        saboteur.cluster().ifPresent(Cluster::finishResharding);
        if (saboteur.cluster().isEmpty() && round.stream().anyMatch(episode -> episode.strikes(Fault.PRIMARY))) {
            moveTo(saboteur.startCluster());
        }
        redelivery.startAnew();
        checker.replaceAnAccount();
        tideline.warmUp(primaries());
        assertThat(bystander.page().ids()).isEqualTo(bystandersFeed);

        List<Episode> struck = new ArrayList<>();
        Traffic traffic = checker.startTraffic(BETWEEN_STEPS);
        long healedAt = 0;
        try (traffic) {
            for (Episode episode : round) {
                awaitProgress(checker, traffic, POSTS_BETWEEN);
                struck.add(episode);
                suffer(episode, struck, checker, traffic);
                healedAt = System.nanoTime();
            }
        }
        traffic.check();

        recover();
        checker.awaitReleases();
        Duration recovery = Duration.ofNanos(System.nanoTime() - healedAt);
        checker.bindAtOnce();
        giveUpOnUnfinishedCopies();
        checker.compareAtRest();
        checker.compareEvents(backend);
        tally.addRound(round, recovery);
    }

    /** An erasure waits ten minutes for a copy of an image that a fault has left unconfirmed, in case it still arrives. */
    private void giveUpOnUnfinishedCopies() {
        tideline.posts().run("update images set review_at = now() where not is_copied");
    }

    /** The services reach its nodes directly, since a cluster tells its clients where to connect. */
    private void moveTo(Cluster cluster) {
        tideline.stack().restartServices(Map.of("TIDELINE_REDIS_URL", cluster.url()));
        recover();
    }

    private List<RedisCommands<String, String>> primaries() {
        return saboteur.cluster().map(Cluster::primaries).orElseGet(() -> List.of(tideline.redis()));
    }

    /** @param struck all the episodes of this round so far, since their effects may linger */
    private void suffer(Episode episode, List<Episode> struck, FeedChecker checker, Traffic traffic) {
        Requests.Excuse excuse =
                Collections.max(struck.stream().map(Episode::excuse).toList());
        requests.excuse(excuse);
        if (struck.stream().anyMatch(Episode::mayDelayChanges)) {
            checker.letChangesLag();
        }
        if (episode.losesEvents()) {
            checker.letImportsLag();
        }

        Runnable cure = saboteur.strike(episode.faults());
        try {
            if (episode.losesEvents() && episode.excuse() != Requests.Excuse.ALL) {
                checker.postToAQuietFeed();
            }
            await("the end of the fault")
                    .pollInSameThread()
                    .pollInterval(Duration.ofMillis(200))
                    .during(episode.length())
                    .until(() -> {
                        traffic.check();
                        if (struck.stream().allMatch(Episode::sparesCachedPages)) {
                            assertThat(bystander.page().ids())
                                    .as("a cached page")
                                    .isEqualTo(bystandersFeed);
                            tally.addCachedPage(episode);
                        }
                        return true;
                    });
            if (excuse != Requests.Excuse.ALL) {
                awaitProgress(checker, traffic, 1);
            }
        } finally {
            cure.run();
        }
    }

    private static void awaitProgress(FeedChecker checker, Traffic traffic, int posts) {
        long postsWanted = checker.postsMade() + (long) posts;
        long pagesWanted = checker.pagesChecked() + 1;
        await("posting and reading").pollInSameThread().until(() -> {
            traffic.check();
            return checker.postsMade() >= postsWanted && checker.pagesChecked() >= pagesWanted;
        });
    }

    /**
     * Only waits: until every invalidation is repeated, and the watermark has passed this moment and so any loss of
     * events. Other work changes no page.
     */
    private void recover() {
        String due = "select count(*) from outbox where topic = 'tideline.invalidations'";
        await("the invalidations")
                .ignoreExceptions()
                .until(() -> tideline.people().number(due) == 0
                        && tideline.posts().number(due) == 0
                        && tideline.topics().backlog("invalidations") == 0);
        long now = Ids.lowestAt(Instant.now());
        await("the deliveries")
                .ignoreExceptions()
                .until(() -> Long.parseLong(bystander.page().newer()) >= now);
        tideline.awaitWell();
        Tideline.SERVICES.forEach(service ->
                Client.at(tideline.stack().port(service)).get("/livez").expect(200));
        requests.excuse(Requests.Excuse.NONE);
    }

    @Override
    public void close() {
        saboteur.close();
    }
}
