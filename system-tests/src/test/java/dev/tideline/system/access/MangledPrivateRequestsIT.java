package dev.tideline.system.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.tideline.system.api.Mangler;
import dev.tideline.system.client.Client;
import dev.tideline.system.client.RawRequest;
import dev.tideline.system.client.Reply;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/**
 * Damaged requests with the right credential, to every admin or internal route, command and probe. It takes {@code
 * -Dmangle.*} too.
 */
class MangledPrivateRequestsIT extends SystemTest {
    private static final long SEED = Long.getLong("mangle.seed", 1);
    private static final int REQUESTS = Integer.getInteger("mangle.requests", 10);
    private static final int TIMES_MORE_WITH_INPUT = 8;

    /** What a route takes besides its path: the end of that, a query, and a body. */
    private static final String INPUTS = """
            admin/posts     external_id=m   -
            posts           -               ["1"]
            newest-posts    -               {"authors":["1"],"before":"9","after":"0","limit":5}
            newest-posts-of-each -          {"lists":[{"author":"1","of_held_back":true}],"limit":5}
            oldest-posts    -               {"authors":["1"],"before":"9","after":"0","limit":5}
            newest-posts-for-each -         [{"authors":["1"],"before":"9","after":"0","limit":5}]
            followees-of-each -             ["1"]
            audience-of-each largeAbove=5   ["1"]
            counts          -               ["1"]
            by/{id}         -               ["1"]
            at-or-below     -               ["1"]
            positions/import dry_run=false  {"rows":[{"user":"mangled","at":"m","seen":"m"}]}
            former-avatars  image=none.png  -
            viewers         -               ["nobody"]
            profiles        -               ["1"]
            authors         -               ["1"]
            suspensions     subject=spam    -
            suspensions/import dry_run=false {"rows":[{"subject":"spam"}]}
            mutuals         -               ["1"]
            blockers        -               ["1"]
            bounded-viewers -               ["nobody"]
            internal/reads  -               ["1"]
            recent-readers  limit=5         {"id":"1","read_at":"2030-01-01T00:00:00Z"}
            followers       from=0&until=9  -
            chunks          size=5          -
            audience        largeAbove=5    -
            pushed          attempt=1       -
            by-subject      -               ["nobody"]
            by-name         -               ["none"]
            audiences       largeAbove=5    ["1"]
            by-id           -               ["1"]
            export          cursor=         -
            admin/users     subject=nobody  -
            users/import    dry_run=false   {"rows":[{"subject":"mangled","handle":"mangled","data":{"a":1}}]}
            posts/import    dry_run=false   {"rows":[{"external_id":"m","author":"mangled","created_at":"2020-01-01T00:00:00Z","text":"a"}]}
            hidden/import   dry_run=false   {"rows":[{"user":"mangled","post":"m"}]}
            import          dry_run=false   {"rows":[{"user":"mangled","target":"nobody"}]}
            """;

    private record Input(String query, String body) {
        static Input of(Route route) {
            if (route.path().equals("/internal/avatars")) {
                return new Input(
                        "", route.service().equals(Tideline.POSTS) ? "{\"owner\":\"1\",\"key\":\"k\"}" : "[\"1\"]");
            }
            return INPUTS.lines()
                    .map(line -> line.split(" +", -1))
                    .filter(row -> route.path().endsWith("/" + row[0]))
                    .map(row -> new Input(row[1].equals("-") ? "" : row[1], row[2].equals("-") ? "" : row[2]))
                    .findFirst()
                    .orElse(new Input("", ""));
        }

        Mangler.Names names() {
            return new Mangler.Names(
                    body.startsWith("{")
                            ? List.copyOf(JsonMapper.shared().readTree(body).propertyNames())
                            : List.of(),
                    Pattern.compile("\\w+(?==)")
                            .matcher(query)
                            .results()
                            .map(name -> name.group())
                            .toList());
        }
    }

    static Stream<Route> routes() {
        return Stream.of(
                        AccessTable.forBackends(),
                        AccessTable.forServices(),
                        AccessTable.forOperators(),
                        AccessTable.forAnybody())
                .flatMap(routes -> routes);
    }

    @AfterAll
    static void undoTheThreshold() {
        tideline.operator(Tideline.FOLLOWS)
                .send("DELETE", "/actuator/threshold")
                .expect(200);
    }

    @ParameterizedTest
    @MethodSource("routes")
    void aMangledRequestIsServedOrRefusedAsAProblem(Route route) {
        Client caller = callerOf(route);
        int port = caller.base().getPort();
        Input input = Input.of(route);
        long id = route.path().contains("/posts/") ? author.post() : author.id();
        String path = pathOf(route, id);
        RawRequest bare = RawRequest.of(caller, route.method(), path);
        RawRequest withoutQuery = input.body().isEmpty() ? bare : bare.json(input.body());
        RawRequest good = withoutQuery.at(input.query().isEmpty() ? path : path + "?" + input.query());
        assertThat(good.sendTo(port).status()).as("the good request").isLessThan(300);

        Mangler mangler = new Mangler(31 * SEED + route.toString().hashCode());
        int count = REQUESTS * (good.equals(bare) ? 1 : TIMES_MORE_WITH_INPUT);
        assertSoftly(softly -> IntStream.range(0, count).forEach(i -> {
            RawRequest request = mangler.mangle(input.names(), i % 2 == 0 ? good : withoutQuery);
            softly.assertThatCode(() -> check(route, request.sendTo(port)))
                    .as(request::toString)
                    .doesNotThrowAnyException();
        }));
    }

    @Test
    void aCommandIgnoresAnOddParameter() {
        tideline.operator(Tideline.FOLLOWS).get("/actuator/threshold?a%00b=1").expect(200);
    }

    @Test
    void aLimitOfZeroIsServed() {
        String query = "{\"authors\":[\"1\"],\"before\":\"9\",\"after\":\"0\",\"limit\":0}";

        Reply reply = tideline.internal(Tideline.POSTS).send("POST", "/internal/newest-posts", query);

        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
    }

    @Test
    void anAudienceMayBeLargeWhateverItsSize() {
        tideline.internal(Tideline.FOLLOWS)
                .send("POST", "/internal/users/" + author.id() + "/audience?largeAbove=-1")
                .expect(200);
    }

    /** The metrics are left out, since they are never JSON. */
    @ParameterizedTest
    @ValueSource(strings = {"application/json;charset=ISO-8859-1", "application/json; Charset = ISO-8859-1, */*"})
    void everyPortAnswersWhicheverCharsetIsAskedFor(String accept) {
        assertSoftly(softly -> AccessTable.forAnybody()
                .filter(route -> !route.path().endsWith("/prometheus"))
                .forEach(route -> softly.assertThat(callerOf(route)
                                .with("Accept", accept)
                                .get(pathOf(route, 0))
                                .status())
                        .as("%s", route)
                        .isEqualTo(200)));
    }

    private static Client callerOf(Route route) {
        if (route.path().startsWith("/admin")) {
            return tideline.admin().onPort(tideline.stack().port(route.service()));
        }
        return route.path().startsWith("/actuator")
                ? tideline.operator(route.service())
                : tideline.internal(route.service());
    }

    private static String pathOf(Route route, long id) {
        return route.path()
                .replace("{id}", Long.toString(id))
                .replace("{followers}", "1000")
                .replace("{group}", "liveness");
    }

    private static void check(Route route, Reply reply) {
        assertThat(reply.status()).as(reply.body()).isLessThan(500);
        // For a group that it does not know, Spring Boot's health endpoint sends no body.
        boolean isUnknownGroup = route.path().startsWith("/actuator/health") && reply.status() == 404;
        if (reply.status() >= 400 && !isUnknownGroup) {
            reply.expectProblem(reply.status(), reply.text("code"));
        }
    }
}
