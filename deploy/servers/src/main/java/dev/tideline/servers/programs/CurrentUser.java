package dev.tideline.servers.programs;

import dev.tideline.servers.process.Command;

/** The user whom this JVM runs as. */
public final class CurrentUser {
    private static final int ID = Integer.parseInt(Command.of("id", "-u").run());

    private CurrentUser() {}

    public static int id() {
        return ID;
    }

    public static boolean isRoot() {
        return ID == 0;
    }
}
