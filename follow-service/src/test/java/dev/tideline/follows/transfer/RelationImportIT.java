package dev.tideline.follows.transfer;

import static dev.tideline.follows.transfer.Transfers.edge;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.auth.Subjects;
import dev.tideline.common.redis.Keys;
import dev.tideline.follows.testing.FollowServiceTest;
import dev.tideline.follows.testing.OtherDeployment;
import dev.tideline.follows.transfer.Transfers.Outcome;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Concurrently;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelationImportIT extends FollowServiceTest {
    private static final List<String> FILES = List.of("follows", "blocks", "mutes");

    private final Transfers transfers = new Transfers(service);

    /** The same rows go to one group of users through the API, and to another in batches. */
    @Test
    void allComesOutAsIfTheRowsHadComeThroughTheApi() {
        Transfers limited = new Transfers(OtherDeployment.service);
        List<User> byApi = Stream.generate(OtherDeployment::signUp).limit(8).toList();
        List<User> byImport = Stream.generate(OtherDeployment::signUp).limit(8).toList();
        Random random = new Random(1);

        for (String file : List.of("follows", "blocks", "mutes", "follows", "blocks", "mutes", "follows")) {
            List<Map<String, String>> rows = new ArrayList<>();
            List<String> refused = new ArrayList<>();
            for (int row = 0; row < (file.equals("blocks") ? 6 : 30); row++) {
                int user = random.nextInt(8);
                int target = random.nextInt(8);
                rows.add(edge(byImport.get(user), byImport.get(target)));
                Reply reply = byApi.get(user)
                        .client()
                        .send("PUT", "/" + file + "/" + byApi.get(target).id());
                if (reply.status() != 204) {
                    refused.add(row + ": " + reasonFor(reply.status(), file));
                }
            }

            Outcome expected = limited.dryRun(file, rows);
            assertThat(limited.load(file, rows)).isEqualTo(expected);
            assertThat(expected.refused()).isEqualTo(refused);
            assertThat(limited.load(file, rows)).isEqualTo(new Outcome(0, rows.size() - refused.size(), refused));
            assertThat(stateOf(byImport)).isEqualTo(stateOf(byApi));
        }
    }

    @Test
    void aRowThatNamesWhatIsNotThereSaysWhat() {
        User gone = signUp();
        gone.client().send("DELETE", "/users/me").expect(204);
        posts.add(77, "seventy-seven");

        assertThat(transfers.load(
                        "follows", List.of(edge(reader, gone), edge("x", "y"), edge("x", ""), edge(reader, author))))
                .isEqualTo(Outcome.of(
                        1,
                        0,
                        "0: target is not the subject of any account. {\"users\":[\"%s\"],\"posts\":[]}"
                                .formatted(gone.handle()),
                        "1: user is not the subject of any account. target is not the subject of any account."
                                + " {\"users\":[\"x\",\"y\"],\"posts\":[]}",
                        "2: target is required."));
        assertThat(transfers.load(
                        "hidden",
                        List.of(
                                Map.of("user", reader.handle(), "post", "seventy-seven"),
                                Map.of("user", reader.handle(), "post", "p"),
                                Map.of("user", "x", "post", "seventy-seven"),
                                Map.of("user", reader.handle()))))
                .isEqualTo(Outcome.of(
                        1,
                        0,
                        "1: post is not the external_id of any post. {\"users\":[],\"posts\":[\"p\"]}",
                        "2: user is not the subject of any account. {\"users\":[\"x\"],\"posts\":[]}",
                        "3: post is required."));
        assertThat(reader.client().get("/hidden").body()).startsWith("{\"post_ids\":[\"77\"]");
    }

    @Test
    void whatIsCachedIsDroppedAndNothingIsAnnounced() {
        assertThat(droppedBy("follows")).containsExactly(viewerOf(reader));
        assertThat(droppedBy("mutes")).containsExactly(viewerOf(reader));
        assertThat(droppedBy("blocks")).containsExactly(viewerOf(reader), viewerOf(author));
    }

    @Test
    void anAuthorWithEnoughImportedFollowersIsPulled() {
        transfers.load(
                "follows",
                transfers.newUsers(4).stream()
                        .map(fan -> edge(fan, author.handle()))
                        .toList());

        assertThat(service.internal()
                        .send("POST", "/internal/users/" + author.id() + "/audience?largeAbove=10")
                        .text("size"))
                .isEqualTo("PULLED");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFollowWaitsForABlockOrADeletionThatIsUnderWay(boolean isDeletion) {
        var outcome = database.whileHolding("lock table outbox in share mode", () -> {
            var request = database.stall(
                    "insert into outbox",
                    () -> isDeletion
                            ? author.client().send("DELETE", "/users/me")
                            : author.client().send("PUT", "/blocks/" + reader.id()));
            var batch =
                    database.stall("for no key update", () -> transfers.load("follows", List.of(edge(reader, author))));
            return request.thenCompose(reply -> batch);
        });

        assertThat(outcome.join().refused()).singleElement().asString().contains(isDeletion ? "any account" : "block");
        assertThat(reader.client().get("/users/me").body()).contains("\"following\":0");
    }

    @Test
    void batchesAndRequestsOnTheSameUsersNeitherDeadlockNorMiscount() {
        List<User> users = Stream.generate(() -> signUp()).limit(12).toList();

        Concurrently.run(6, thread -> {
            Random random = new Random(thread);
            for (int turn = 0; turn < 15; turn++) {
                String file = random.nextInt(4) == 0 ? "blocks" : "follows";
                List<User> some = new ArrayList<>(users);
                Collections.shuffle(some, random);
                if (thread % 2 == 0) {
                    transfers.load(
                            file,
                            IntStream.range(0, file.equals("blocks") ? 1 : 11)
                                    .mapToObj(i -> edge(some.get(i), some.get(i + 1)))
                                    .toList());
                } else {
                    String path = "/" + file + "/" + some.get(1).id();
                    assertThat(some.get(0)
                                    .client()
                                    .send(random.nextBoolean() ? "PUT" : "DELETE", path)
                                    .status())
                            .isIn(204, 403);
                }
            }
            return thread;
        });

        assertThat(database.number("""
                        select count(*) from users
                        where id = any(?)
                          and (followers + unfolded_followers(id) <> (select count(*) from follows where target_id = id)
                            or following <> (select count(*) from follows where user_id = id)
                            or exists (select from blocks join follows
                                       on (follows.user_id, follows.target_id)
                                          in ((id, blocks.target_id), (blocks.target_id, id))
                                       where blocks.user_id = id))
                        """, idsOf(users))).isZero();
    }

    private static String reasonFor(int status, String file) {
        return switch (status) {
            case 400 -> "target must not be the same as user.";
            case 403 -> "user cannot follow target: there is a block between them.";
            case 409 -> "user has reached the limit of " + OtherDeployment.RELATIONS + " " + file + ".";
            default -> throw new AssertionError(status);
        };
    }

    /** Each user's counts, versions and lists, with users named by their places in the group. */
    private static List<String> stateOf(List<User> group) {
        String lists = FILES.stream()
                .map(table ->
                        "array(select array_position(ids, target_id) from %s where user_id = id order by position)"
                                .formatted(table))
                .collect(Collectors.joining(", "));
        return OtherDeployment.database.texts("""
                select row(followers + unfolded_followers(id), following, graph_version, follow_version, %s)
                from users, cast(? as bigint[]) as ids where id = any(ids) order by array_position(ids, id)
                """.formatted(lists), idsOf(group));
    }

    private static long[] idsOf(List<User> users) {
        return users.stream().mapToLong(User::id).toArray();
    }

    /** Imports one row from the reader to the author. */
    private List<String> droppedBy(String file) {
        List<String> keys = List.of(viewerOf(reader), viewerOf(author));
        keys.forEach(key -> service.redis().set(key, "stale"));
        assertThat(announcedDuring(() -> transfers.load(file, List.of(edge(reader, author)))))
                .isEmpty();
        return keys.stream().filter(key -> service.redis().exists(key) == 0).toList();
    }

    private static String viewerOf(User user) {
        return Keys.viewer(service.bean(Subjects.class).callerOf(user.handle()).identity());
    }
}
