package dev.tideline.transfer.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every row is accounted for, and a dry run foretells how. */
class ImportTest extends CommandTest {
    @Test
    void rowsGoInTheFilesOrderInBatchesBoundedByRowsAndBytes() throws IOException {
        String[] subjects = IntStream.range(0, 10_500).mapToObj(n -> "u" + n).toArray(String[]::new);
        writeUsers(subjects);
        writePosts(IntStream.range(0, 100).mapToObj(n -> n + ",,u0," + "é".repeat(10_000)));

        assertThat(importFolder().countsOf("users.csv")).containsExactly("10,500", "0", "0", "0");
        assertThat(system.keys("users")).containsExactly(subjects);
        assertThat(system.requestsTo("users/import").stream()
                        .filter(request -> !request.body().isEmpty()))
                .hasSize(3);
        assertThat(system.requests).allMatch(request -> request.body().getBytes(UTF_8).length < 1 << 20);

        Result again = importFolder();
        assertThat(again.countsOf("posts.csv")).containsExactly("0", "100", "0", "0");
        assertThat(again.status()).isZero();
    }

    @Test
    void aLongChainOfRepostsInReverseTakesFewRequests() throws IOException {
        writeUsers("ann");
        writePosts(IntStream.range(0, 12_000).mapToObj(n -> n + "," + (n == 11_999 ? "" : n + 1) + ",ann,so"));

        Result result = importFolder();

        assertThat(result.countsOf("posts.csv")).containsExactly("12,000", "0", "0", "0");
        assertThat(system.requestsTo("posts/import")).hasSizeLessThan(10);
        assertThat(system.rows("posts")).noneMatch(row -> row.contains("original_is_gone"));
        assertThat(result.err()).doesNotContain("Warning");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachKindOfRepostMeetsItsFate(boolean isDryRun) throws IOException {
        writeUsers("ann");
        writePosts(Stream.of(
                "of-orphan,orphan,ann,",
                "orphan,nowhere,ann,so",
                "plain,nowhere,ann,",
                "of-plain,plain,ann,so",
                "hen,egg,ann,so",
                "egg,hen,ann,so",
                "self,self,ann,so",
                "of-bad,bad,ann,so",
                "bad,,nobody,so",
                "early,late,ann,",
                "late,,ann,so"));
        write("hidden.csv", "user,post\nann,early\nann,bad\n");

        Result result = isDryRun ? importFolder("--dry-run") : importFolder();

        assertThat(rejects())
                .containsExactly(
                        "posts.csv:4 repost_of names a post that is nowhere, and the repost has no text of its own.",
                        "posts.csv:5 repost_of names a post that could not be imported. Its row was rejected: see posts.csv, line 4.",
                        "posts.csv:6 repost_of leads into a cycle of reposts, which never reaches an original.",
                        "posts.csv:7 repost_of leads into a cycle of reposts, which never reaches an original.",
                        "posts.csv:8 repost_of leads into a cycle of reposts, which never reaches an original.",
                        "posts.csv:9 repost_of names a post that could not be imported. Its row was rejected: see posts.csv, line 10.",
                        "posts.csv:10 author names the unknown user 'nobody', which is in neither the files nor the system.",
                        "hidden.csv:3 post names the unknown post 'bad'. Its row was rejected: see posts.csv, line 10.");
        assertThat(result.countsOf("posts.csv")).containsExactly("4", "0", "0", "7");
        assertThat(result.err()).contains("1 repost with text whose original is in neither");
        assertThat(result.status()).isEqualTo(1);
        assertThat(system.keys("posts"))
                .isEqualTo(isDryRun ? List.of() : List.of("late", "early", "orphan", "of-orphan"));
    }

    @Test
    void aRepostOfABrokenLineIsNotTakenForAnOrphan() throws IOException {
        writeUsers("ann");
        write("posts.jsonl", """
                {"external_id": 1, "author": "ann", "created_at": 1740823200, "data": {"price": NaN}}
                {"external_id": 2, "author": "ann", "created_at": 1740823200, "text": "so", "repost_of": 1}
                """);

        assertThat(importFolder().err()).doesNotContain("Warning");
        assertThat(rejects().get(1)).endsWith("Its row was rejected: see posts.jsonl, line 1.");
    }

    @Test
    void aDryRunSeesWhatEarlierRowsRuleOut() throws IOException {
        write("users.csv", "subject,handle\na,ann\nb,bob\nc,ANN\n");
        write("blocks.csv", "user,target\nb,a\n");
        write("follows.csv", "user,target\na,b\na,c\n");
        writePosts(Stream.of("1,,a,so", "2,1,b,", "3,1,b,"));

        Result result = importFolder("--dry-run");

        assertThat(rejects())
                .containsExactly(
                        "users.csv:4 handle is taken by the user on line 2.",
                        "follows.csv:2 One of user and target blocks the other: see line 2 of the blocks.",
                        "follows.csv:3 target names the unknown user 'c'. Its row was rejected: see users.csv, line 4.",
                        "posts.csv:4 repost_of names a post that this author also reposts without text on line 3.");
        assertThat(result.countsOf("users.csv")).containsExactly("2", "0", "0", "1");
        assertThat(system.keys("users")).isEmpty();
    }

    @Test
    void aSecondRowWithTheSameKeyIsRejectedUnlessItSaysTheSame() throws IOException {
        write("users.csv", "subject,handle\na,ann\na,ann\na,anna\n");

        assertThat(importFolder().countsOf("users.csv")).containsExactly("1", "0", "1", "1");
        assertThat(rejects())
                .containsExactly("users.csv:4 subject is the same as on line 2, but the rest of the row is not.");
    }

    @Test
    void theRejectsFileHoldsNoFormula() throws IOException {
        writeUsers("ann");
        String reply = """
                {"added": 0, "existing": 0, "refused": [{"row": 0, "reason": "=A1;@B2,+C3\\t=D4\\n=E5"}]}""";
        system.alwaysAnswer(request -> !request.body().isEmpty(), FakeSystem.Answer.of(200, reply));

        importFolder();

        assertThat(rejects()).containsExactly("users.csv:2 '=A1;'@B2,'+C3?=D4?=E5");
    }

    @Test
    void theRejectsOfAnEarlierRunDoNotOutliveIt() throws IOException {
        writeUsers("1.23457E+18");
        assertThat(importFolder().status()).isEqualTo(1);

        writeUsers("ann");
        write("notes.txt", "");
        Result result = importFolder();

        assertThat(rejectsFile()).doesNotExist();
        assertThat(result.err()).contains("Warning: notes.txt").doesNotContain("rejected.csv");
        assertThat(result.status()).isZero();
    }

    @Test
    void aRejectsFileThatWouldDoHarmOrCannotBeWrittenStopsTheRun() throws IOException {
        writeUsers("ann");
        List<String> command = List.of("import", "--url", system.url(), folder.toString(), "--rejects");

        assertStopped(run(command, folder.resolve("users.csv").toString()), "name of a file to import");
        assertStopped(run(command, folder.resolve("none/rejected.csv").toString()), "Cannot write the --rejects file");
        assertThat(folder.resolve("users.csv")).isNotEmptyFile();
        assertThat(system.requests).allMatch(request -> request.body().isEmpty());
    }

    @Test
    void aWrongFolderIsNamed() throws IOException {
        List<String> command = List.of(
                "import", "--url", system.url(), "--rejects", rejectsFile().toString());

        assertStopped(importFolder(), "nothing to import");
        writeUsers("ann");
        assertStopped(run(command, folder.resolve("users.csv").toString()), "is a file");
        assertStopped(run(command, folder.resolve("none").toString()), "There is no folder");
    }

    @ParameterizedTest
    @CsvSource({
        "--zone, Mars, Europe/Berlin",
        "--encoding, klingon, windows-1252",
        "--patience, 5, 30m",
        "--fast, 1, --help"
    })
    void aWrongOptionIsAUsageError(String option, String value, String advice) {
        assertStopped(importFolder(option, value), option, advice);
    }

    @Test
    void theHelpNamesTheKeyAndTheStatuses() {
        assertStopped(run(List.of()), "subcommand");
        assertThat(run(List.of("import", "--help")).out()).contains("TIDELINE_SERVER_KEY", "--dry-run", "Exit status");
    }

    private void writePosts(Stream<String> rows) throws IOException {
        write(
                "posts.csv",
                rows.map(row -> row + "," + TIME + "\n")
                        .collect(joining("", "external_id,repost_of,author,text,created_at\n", "")));
    }
}
