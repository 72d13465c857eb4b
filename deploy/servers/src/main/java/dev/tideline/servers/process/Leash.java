package dev.tideline.servers.process;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;

/**
 * Starts children that neither die before this JVM wants them to nor live on after it.
 *
 * <p>A child gets a session of its own where {@code setsid} exists, so Ctrl-C reaches only this JVM, which can then
 * stop its children in order. Beside each child a shell waits on a pipe from this JVM. However the JVM ends, SIGKILL
 * included, the kernel closes that pipe and the shell aborts the child. So there are no orphans for a later start to
 * stumble over, and no PID files to go stale.
 */
final class Leash {
    private static final Command DETACHED =
            Command.of("setsid", "true").succeeds() ? Command.of("setsid") : Command.of();
    private static final String WATCH = "trap '' INT HUP TERM; read released || { kill -s $1 $2; kill -s CONT $2; }";

    private Leash() {}

    static Process start(Command command, Signal abortSignal, Path log) throws IOException {
        Process child = DETACHED.with(command.words()).withEnvironment(command.environment()).toBuilder()
                .redirectOutput(Redirect.appendTo(log.toFile()))
                .start();
        try {
            Process watcher =
                    DETACHED
                            .with("/bin/sh", "-c", WATCH, "leash", abortSignal.name(), Long.toString(child.pid()))
                            .toBuilder()
                            .redirectOutput(Redirect.DISCARD)
                            .start();
            var unused = child.onExit().thenRun(() -> release(watcher));
            return child;
        } catch (IOException e) {
            child.destroyForcibly();
            throw e;
        }
    }

    private static void release(Process watcher) {
        try (OutputStream pipe = watcher.getOutputStream()) {
            pipe.write('\n');
        } catch (IOException e) {
            watcher.destroyForcibly();
        }
    }
}
