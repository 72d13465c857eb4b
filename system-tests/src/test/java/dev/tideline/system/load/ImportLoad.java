package dev.tideline.system.load;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.client.Client;
import dev.tideline.system.client.Page;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Tideline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * Imports a follow graph and a million posts while people read, and compares feeds with the model: {@code
 * system-tests/run ImportLoad -Dimport.graph=/path/edges.txt.gz}. {@code -Dimport.share=0.1} takes a tenth of the data,
 * and {@code -Dimport.kill} names the {@code tool} or a service to kill once a third of the posts are in. Linux only.
 */
class ImportLoad {
    private static final Path GRAPH = Path.of(requireNonNull(System.getProperty("import.graph"), "-Dimport.graph"));
    private static final double SHARE = Double.parseDouble(System.getProperty("import.share", "1"));
    private static final String VICTIM = System.getProperty("import.kill", "");

    /** The services' compilers: 4 as in production, or 1 as on the local stack. */
    private static final int JIT_LEVEL = Integer.getInteger("import.jit", 4);

    private static final int READERS = 500;
    private static final int PAGES_A_SECOND = 20;
    private static final int SAMPLE = 25;
    private static final Duration PATIENCE = Duration.ofMinutes(20);
    private static final Pattern PEAK_MEMORY = Pattern.compile("VmHWM:\\s+(\\d+) kB");

    @AutoClose
    private final Tideline tideline = new Tideline(
            Map.of("_JAVA_OPTIONS", "-Xmx512m -XX:TieredStopAtLevel=" + JIT_LEVEL, "FEED_PULL_THRESHOLD", "1000"));

    private final AtomicLong peakKilobytes = new AtomicLong();

    @Test
    void feedsThatWereCachedAndFeedsThatWereNotEqualTheModel(@TempDir Path folder) throws Exception {
        OldApp app = new OldApp(GRAPH, SHARE);
        Path files = Files.createDirectory(folder.resolve("files"));
        app.writeFiles(files);
        List<Integer> people = app.readers(READERS + SAMPLE);
        List<User> readers = people.subList(0, READERS).parallelStream()
                .map(person -> User.signUp(actingFor(person), OldApp.handleOf(person)))
                .toList();
        readers.parallelStream().forEach(User::page);
        SteadyReads reads = new SteadyReads(readers, PAGES_A_SECOND);

        long start = System.nanoTime();
        int status = importWithKill(files, app.posts() / 3);
        double seconds = (System.nanoTime() - start) / 1e9;
        long cached = readers.stream()
                .limit(SAMPLE)
                .filter(reader -> tideline.cachedIds(reader) > 0)
                .count();

        System.out.printf(
                "%d rows in %.1f s, %.0f a second; the tool's peak memory %d MB; %s; %d of %d sampled readers had a cached feed%n",
                app.rows(), seconds, app.rows() / seconds, peakKilobytes.get() / 1024, reads.finish(), cached, SAMPLE);
        assertThat(status).isEqualTo(app.selfFollows() == 0 ? 0 : 1);
        assertThat(tideline.posts().number("select count(*) from posts")).isEqualTo(app.posts());
        assertThat(Files.readAllLines(folder.resolve("rejected.csv"))).hasSize((int) app.selfFollows() + 1);
        assertThat(cached).isPositive();
        people.subList(0, SAMPLE).forEach(person -> compare(app, person));
        people.subList(READERS, people.size()).forEach(person -> compare(app, person));
    }

    private int importWithKill(Path files, int postsBeforeKill) throws IOException {
        Process tool = startTool(files);
        if (!VICTIM.isEmpty()) {
            watch(tool, () -> tideline.posts().number("select count(*) from posts") >= postsBeforeKill);
            assertThat(tool.isAlive()).as("the import is under way").isTrue();
            if (VICTIM.equals("tool")) {
                tool.destroyForcibly().onExit().join();
                tool = startTool(files);
            } else {
                tideline.stack().kill(VICTIM);
                tideline.stack().start(VICTIM);
            }
        }
        watch(tool, () -> false);
        return tool.exitValue();
    }

    private Process startTool(Path files) throws IOException {
        ProcessBuilder tool = new ProcessBuilder(
                        Path.of("../deploy/transfer/run").toAbsolutePath().toString(),
                        "import",
                        "--url",
                        tideline.stack().url().toString(),
                        files.toString())
                .directory(files.resolve("..").toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        Path.of("target", "import.log").toFile()));
        tool.environment().put("TIDELINE_SERVER_KEY", tideline.stack().serverKey());
        return tool.start();
    }

    /** Notes the tool's memory until it ends, or until the condition holds. */
    private void watch(Process tool, BooleanSupplier isEnough) {
        Path status = Path.of("/proc", Long.toString(tool.pid()), "status");
        await("the tool")
                .atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(500))
                .ignoreExceptionsInstanceOf(IOException.class)
                .until(() -> {
                    if (!tool.isAlive()) {
                        return true;
                    }
                    PEAK_MEMORY
                            .matcher(Files.readString(status))
                            .results()
                            .forEach(peak -> peakKilobytes.accumulateAndGet(Long.parseLong(peak.group(1)), Math::max));
                    return isEnough.getAsBoolean();
                });
    }

    private void compare(OldApp app, int person) {
        JsonNode profile = actingFor(person).get("/users/me").expect(200).json();
        User reader =
                new User(Long.parseLong(profile.get("id").stringValue()), OldApp.handleOf(person), actingFor(person));

        assertThat(profile.get("followers").longValue()).isEqualTo(app.followersOf(person));
        assertThat(reader.pages("limit=100").stream()
                        .flatMap(page -> page.posts().stream())
                        .map(Page.Entry::text)
                        .toList())
                .as("the feed of user %d", person)
                .isEqualTo(app.feedOf(person));
    }

    private Client actingFor(int person) {
        return tideline.admin().actingFor(Integer.toString(person));
    }
}
