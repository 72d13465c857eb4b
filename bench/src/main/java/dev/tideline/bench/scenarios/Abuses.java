package dev.tideline.bench.scenarios;

import static java.util.stream.Collectors.joining;

import dev.tideline.bench.Waiting;
import dev.tideline.bench.data.Users;
import dev.tideline.bench.load.Call;
import dev.tideline.bench.load.Flow;
import dev.tideline.bench.load.Generator;
import dev.tideline.bench.load.Outcomes;
import dev.tideline.bench.load.Stalls;
import dev.tideline.local.stack.Service;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the abusive clients among the {@linkplain Neighbour neighbours} do. Each is a user of her own, who sends her own
 * token and keeps within her rate limit.
 */
final class Abuses {
    private static final int DEEP_PAGES = 150;
    private static final int FOLLOWEES_OF_THE_DEEP_READER = 200;
    private static final int UNREAD_PAGES = 135;
    private static final int SLOW_BODIES = 200;
    private static final int BYTES_OF_A_SLOW_BODY = 400;

    private static final int LARGE_POSTS = 100;
    private static final int LETTERS = 500;
    private static final int MARKS_A_LETTER = 15;
    private static final int FIRST_MARK = 0x300;
    private static final int LAST_MARK = 0x36F;
    private static final Duration BETWEEN_LARGE_PAGES = Duration.ofMillis(100);

    private static final Duration ROW_IS_HELD = Duration.ofSeconds(10);
    private static final int FOLLOWERS_OF_THE_ROW = 12;

    private static final int BACKLOG_OF_HELD_POSTS = 3_000;
    private static final int POSTS_BEFORE_HOLDING = 20;

    /** The default rate limit for writes, 300 a minute. */
    private static final Duration BETWEEN_WRITES = Duration.ofMillis(200);

    private final Stage stage;
    private final Roles roles;
    private final Duration window;
    private final SplittableRandom random = new SplittableRandom(3);

    Abuses(Stage stage, Roles roles, Duration window) {
        this.stage = stage;
        this.roles = roles;
        this.window = window;
    }

    /** Those whose harm ends when they stop. What they need is posted here. */
    List<Neighbour> passing(Fans fans, int famous) {
        int gateway = stage.stack.gatewayPort();
        return List.of(
                deepPages(),
                neverReading("", stage.feedPort()),
                neverReading(", through the gateway", gateway),
                slowBodies("", stage.portOf(Service.POST_SERVICE)),
                slowBodies(", through the gateway", gateway),
                combiningMarks(),
                heldRow(fans, famous),
                crowd(fans, famous));
    }

    /** Posts what ten minutes at his rate would have left held back. The backend does that, so that it takes seconds. */
    Neighbour flooding(int pulledAuthor) {
        Writes his = new Writes(stage, new int[] {pulledAuthor});
        Neighbour.send(his.flow(POSTS_BEFORE_HOLDING, Duration.ofSeconds(1), post -> Optional.empty()));
        int port = stage.portOf(Service.POST_SERVICE);
        String body = "{\"text\":\"Buy now\"}";
        Generator.sendAll(Stream.generate(
                        () -> stage.actingFor(pulledAuthor, key -> Call.post(port, "/posts", key, body)))
                .limit(BACKLOG_OF_HELD_POSTS)
                .toList());
        stage.awaitWatermark();
        String token = stage.tokenOf(pulledAuthor);
        return new Neighbour(
                "300 held-back posts a minute",
                window,
                time -> Neighbour.send(
                        Flow.inWaves(1, BETWEEN_WRITES, time, () -> Call.post(port, "/posts", token, body))));
    }

    /** From places all over the loaded month, far below the floor of her feed. */
    private Neighbour deepPages() {
        int reader = roles.take(1, user -> stage.graph.followeesOf(user).length >= FOLLOWEES_OF_THE_DEEP_READER)[0];
        stage.feeds().fill(new int[] {reader});
        String token = stage.tokenOf(reader);
        long[] feed = stage.model
                .postsBy(IntStream.of(stage.graph.followeesOf(reader)))
                .toArray();
        int belowTheFloor = 2 * stage.redis().cap();
        return new Neighbour(
                "150 deep pages at once",
                window,
                time -> Neighbour.send(Flow.inWaves(DEEP_PAGES, time, time, () -> {
                    long place = feed[random.nextInt(belowTheFloor, feed.length)];
                    return Call.get(stage.feedPort(), "/feed?limit=100&before=" + place, token);
                })));
    }

    private Neighbour neverReading(String route, int port) {
        Call page = largePage(port);
        return new Neighbour("135 unread pages" + route, window, time -> Stalls.neverReading(UNREAD_PAGES, page, time));
    }

    private Neighbour slowBodies(String route, int port) {
        String body = "{\"text\":\"%s\"}".formatted("x".repeat(BYTES_OF_A_SLOW_BODY));
        Call post = Call.post(port, "/posts", stage.tokenOf(roles.one()), body);
        return new Neighbour(
                "200 slow bodies" + route, window, time -> Stalls.dripping(SLOW_BODIES, post, body.length(), time));
    }

    /** She does not wait for a page before she asks for the next. */
    private Neighbour combiningMarks() {
        Call page = largePage(stage.feedPort()).with("Accept-Encoding", "gzip");
        return new Neighbour(
                "combining marks with gzip",
                window,
                time -> Neighbour.send(
                        Flow.inWaves(1, BETWEEN_LARGE_PAGES, time, () -> page).onManyConnections()));
    }

    /** The follows that are still waiting when the row is let go end after it. */
    private Neighbour heldRow(Fans fans, int author) {
        return new Neighbour(
                "a held row with 12 follows",
                ROW_IS_HELD,
                time -> {
                    Flow follows = Flow.inWaves(FOLLOWERS_OF_THE_ROW, time, time, fans.turningTo(new int[] {author}));
                    Supplier<Outcomes> outcomes = stage.databases.whileHoldingRowOf(author, () -> {
                        Supplier<Outcomes> underWay = Waiting.inBackground(() -> Neighbour.send(follows));
                        Waiting.pause(time);
                        return underWay;
                    });
                    return outcomes.get();
                },
                fans::unfollowAll);
    }

    /** As often as the rate limit would let the same 32 users. */
    private Neighbour crowd(Fans fans, int author) {
        return new Neighbour(
                "32 clients following one author",
                window,
                time -> Neighbour.send(
                        Flow.inWaves(Fans.CLIENTS, BETWEEN_WRITES, time, fans.turningTo(new int[] {author}))),
                fans::unfollowAll);
    }

    /** Of a user who has just made 100 posts of 15 KB. Most are held back, but she sees her own. */
    private Call largePage(int port) {
        int author = roles.one();
        String token = stage.tokenOf(author);
        int posts = stage.portOf(Service.POST_SERVICE);
        Generator.sendAll(
                Stream.generate(() -> Call.post(posts, "/posts", token, "{\"text\":\"%s\"}".formatted(markedText())))
                        .limit(LARGE_POSTS)
                        .toList());
        return Call.get(port, "/feed/authors/%s?limit=%d".formatted(Users.id(author), LARGE_POSTS), token);
    }

    private String markedText() {
        return Stream.generate(() -> Character.toString(random.nextInt('a', 'z' + 1))
                        + random.ints(MARKS_A_LETTER, FIRST_MARK, LAST_MARK + 1)
                                .mapToObj(Character::toString)
                                .collect(joining()))
                .limit(LETTERS)
                .collect(joining());
    }
}
