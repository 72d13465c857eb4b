package dev.tideline.system.production;

import dev.tideline.local.stack.Distribution;
import dev.tideline.servers.process.Command;
import dev.tideline.servers.programs.ProgramCache;
import java.io.IOException;
import java.nio.file.Path;

/** The release from which upgrades are tested, built from its commit. The first use takes a few minutes. */
final class LastRelease {
    private static final String COMMIT = "5faeb20";
    private static final String BUILD = """
            git -C "$1" archive "$2" | tar -x -C "$3" && cd "$3" && ./mvnw -B -q -Dquick -pl deploy/local -am package
            """;

    private LastRelease() {}

    static Distribution build() throws IOException {
        Path checkout = ProgramCache.ofUser()
                .folder(
                        "release-" + COMMIT,
                        empty -> Command.of("sh", "-c", BUILD, "sh", Kit.CHECKOUT.toString(), COMMIT, empty.toString())
                                .run());
        return new Distribution(checkout.resolve("deploy/local/target"));
    }
}
