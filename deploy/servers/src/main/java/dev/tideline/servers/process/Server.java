package dev.tideline.servers.process;

import java.io.IOException;
import java.util.List;

/** How to run one server on loopback. {@link ServerProcess} does the running. */
public interface Server {
    String HOST = "127.0.0.1";

    String name();

    /** The port that its clients use. */
    int port();

    /** Every port it listens on. */
    default List<Integer> ports() {
        return List.of(port());
    }

    /** Gets its program and its data ready, and returns the command that runs it in the foreground. */
    Command prepare() throws IOException;

    /** Whether it answers its clients right now. */
    boolean isReady();

    /** A line of its log as a person should see it, which may take several lines. */
    default String readable(String logLine) {
        return logLine;
    }

    /** Asks it to finish its work and exit. */
    default Signal stopSignal() {
        return Signal.TERM;
    }

    /** Ends it at once, along with any children of its own. */
    default Signal abortSignal() {
        return Signal.KILL;
    }
}
