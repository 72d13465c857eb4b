package dev.tideline.servers.postgres;

import dev.tideline.servers.process.Command;
import dev.tideline.servers.process.StartException;
import dev.tideline.servers.programs.CurrentUser;
import java.nio.file.Path;
import java.util.List;

/**
 * Whom PostgreSQL runs as. It refuses to run as root, yet must reach files that may lie under root's private home.
 *
 * @param launcher goes before a command, to run it as this account
 * @param owner the user ID that its data must belong to
 */
record Account(Command launcher, int owner) {
    private static final int NOBODY = 65534;

    /** Root under another name, in a user namespace. Containers often forbid those. */
    static final Account NAMESPACED_ROOT = new Account(Command.of("unshare", "--user"), 0);

    /** The user "nobody", keeping only root's right to reach any file. */
    static final Account NOBODY_WITH_ACCESS = new Account(
            Command.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups")
                    .with("--securebits=+no_setuid_fixup", "--inh-caps=+dac_override", "--ambient-caps=+dac_override"),
            NOBODY);

    static Account choose() {
        if (!CurrentUser.isRoot()) {
            return new Account(Command.of(), CurrentUser.id());
        }
        return List.of(NAMESPACED_ROOT, NOBODY_WITH_ACCESS).stream()
                .filter(account -> account.launcher.with("true").succeeds())
                .findFirst()
                .orElseThrow(() -> new StartException(
                        "PostgreSQL does not run as root, and neither `unshare` nor `setpriv` works here."
                                + " Run this as an ordinary user."));
    }

    void takeOver(Path folder) {
        Command.of("chown", "-R", Integer.toString(owner), folder.toString()).run();
    }
}
