package dev.tideline.transfer.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.transfer.admin.ServerKey;
import dev.tideline.transfer.command.FakeSystem.Answer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A system that is busy, away, or not the one that was meant. */
class TroubleTest extends CommandTest {
    private static final String FOLLOWS = "follows/import";

    @BeforeEach
    void writeFiles() throws IOException {
        writeUsers("ann", "bob", "cat");
        write("follows.csv", "user,target\nann,bob\nbob,cat\ncat,ann\n");
    }

    @Test
    void overloadAndARestartAreWaitedOutAsTheServerAsks() {
        system.answer(
                FOLLOWS,
                new Answer(429, "{\"detail\":\"Slow down.\"}", "40"),
                new Answer(503, "", "Thu, 1 Jan 2026 00:01:40 GMT"),
                Answer.of(0, ""),
                Answer.of(502, "<html>"),
                Answer.of(504, ""),
                Answer.of(500, ""));

        Result result = importFolder();

        assertThat(pauses).map(Duration::toSeconds).containsExactly(40L, 60L, 2L, 4L, 8L, 8L);
        assertThat(result.err())
                .contains("HTTP 429: Slow down", "the connection broke", "for up to 30 min", "Got an answer");
        assertThat(system.keys("follows")).hasSize(3);
        assertThat(result.status()).isZero();
    }

    @Test
    void itGivesUpOnlyWhenItsPatienceHasRunOut() {
        system.alwaysAnswer(request -> request.uri().contains(FOLLOWS), Answer.of(503, ""));

        assertStopped(importFolder("--patience", "2m"), "Gave up", "2 min", "safe to run the command again");
        assertThat(paused()).isBetween(Duration.ofSeconds(120), Duration.ofSeconds(128));
    }

    @Test
    void aServerThatTakesTheRequestAndNeverAnswersIsATimeOut() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            assertStopped(
                    importTo("http://localhost:" + silent.getLocalPort(), "--patience", "1s"), "no reply in time");
        }
    }

    @Test
    void anInternalErrorThatStaysEndsTheRunSoon() {
        system.alwaysAnswer(request -> request.uri().contains(FOLLOWS), Answer.of(500, ""));

        assertStopped(importFolder(), "HTTP 500", "logs");
        assertThat(pauses).hasSize(4);
    }

    @Test
    void aRowThatSpoilsItsBatchIsFoundAndRejectedAlone() throws IOException {
        system.alwaysAnswer(request -> request.body().contains("\"target\":\"cat\""), Answer.of(413, ""));

        assertThat(importFolder().status()).isEqualTo(1);
        assertThat(rejects()).containsExactly("follows.csv:3 The server could not take the row (HTTP 413).");
        assertThat(system.keys("follows")).containsExactly("ann>bob", "cat>ann");
    }

    @Test
    void aReplyThatLeavesRowsUnaccountedForEndsTheRun() {
        system.answer(FOLLOWS, Answer.of(200, "{\"added\":1,\"existing\":0,\"refused\":[]}"));

        assertStopped(importFolder(), "accounted for 1 of the 3 rows");
    }

    @ParameterizedTest
    @ValueSource(strings = {"users", "posts"})
    void itEndsOnlyWhenNothingIsPending(String service) {
        String route = service + "/import/pending";
        system.answer(route, pending(9), pending(9), pending(5), pending(1));
        assertThat(importFolder().status()).isZero();
        assertThat(system.requestsTo(route)).hasSize(5);

        system.alwaysAnswer(request -> request.uri().contains(route), pending(7));
        assertStopped(importFolder("--patience", "2s"), "7 events", "fanout-worker");
    }

    @Test
    void aWrongKeyIsNamedAndNeverShown() {
        for (String key : List.of("a-wrong-secret", "a-wrong-secret\nb", "a-wrong-secret,b", " ")) {
            environment.put(ServerKey.VARIABLE, key);

            Result result = importFolder();

            assertStopped(result, "TIDELINE_SERVER_KEY");
            assertThat(result.err() + result.out()).doesNotContain("a-wrong-secret");
        }
        assertThat(pauses).isEmpty();
    }

    @Test
    void aWrongAddressIsNamedWithoutALongWait() {
        assertStopped(importTo("localhost"), "--url", "http or https");
        assertStopped(importTo(system.url() + "/api/"), "HTTP 404", "/admin routes");
        system.answer("pending", Answer.of(200, "<html>"), Answer.of(200, "{}"), Answer.of(301, ""));
        assertStopped(importFolder(), "did not answer as Tideline does");
        assertStopped(importFolder(), "did not answer as Tideline does");
        assertStopped(importFolder(), "Redirects are not followed");

        system.close();
        assertStopped(importFolder(), "Cannot reach", "Check --url");
        assertThat(paused()).isLessThan(Duration.ofSeconds(30));
    }

    private static Answer pending(int events) {
        return Answer.of(200, "{\"pending\":" + events + "}");
    }
}
