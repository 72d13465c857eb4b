package dev.tideline.servers.process;

import java.util.List;

/** The POSIX signals in use here. Java itself can send only TERM and KILL. */
public enum Signal {
    INT,
    QUIT,
    TERM,
    KILL,
    STOP,
    CONT;

    /** Signals the processes in the order given, passing over any that has exited meanwhile. */
    public void sendTo(List<ProcessHandle> processes) {
        List<String> pids = processes.stream()
                .filter(ProcessHandle::isAlive)
                .map(process -> Long.toString(process.pid()))
                .toList();
        if (!pids.isEmpty()) {
            Command.of("/bin/sh", "-c", "kill -s " + name() + " \"$@\" || true", "kill")
                    .with(pids)
                    .run();
        }
    }
}
