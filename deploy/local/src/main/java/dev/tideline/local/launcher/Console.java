package dev.tideline.local.launcher;

import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;

/** What the person at the terminal sees. */
final class Console {
    private static final String SIGN_IN = """
            TOKEN=$(curl -s %1$s/dev/token -d '{"subject":"alice"}' | cut -d'"' -f4)
            """;
    private static final String REGISTER = """
            curl -s -X PUT %1$s/users/me -H "Authorization: Bearer $TOKEN" -H 'Content-Type: application/json' -d '{"handle":"alice"}'
            """;
    private static final String POST_AND_READ = """
            curl -s %1$s/posts -H "Authorization: Bearer $TOKEN" -H 'Content-Type: application/json' -d '{"text":"Hello, Tideline"}'
            curl -s '%1$s/feed?limit=3' -H "Authorization: Bearer $TOKEN"
            """;

    private final PrintStream out;
    private final long startedAt = System.nanoTime();

    Console(PrintStream out) {
        this.out = out;
    }

    void progress(String news) {
        double seconds = Duration.ofNanos(System.nanoTime() - startedAt).toMillis() / 1000.0;
        out.println(String.format(Locale.ROOT, "%6.1f s  %s", seconds, news));
    }

    void welcome(URI url, Path logs, boolean withDemo) {
        String commands = (SIGN_IN + (withDemo ? "" : REGISTER) + POST_AND_READ).formatted(url);
        progress("Tideline is ready at " + url);
        out.printf(
                "%nLogs are in %s. Ctrl-C stops everything. In another terminal, try:%n%n%s%n",
                logs, commands.indent(2));
    }
}
