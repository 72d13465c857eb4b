package dev.tideline.transfer.command;

import dev.tideline.transfer.admin.AdminApi;
import dev.tideline.transfer.admin.Patience;
import dev.tideline.transfer.admin.ServerKey;
import dev.tideline.transfer.report.Terminal;
import java.net.URI;
import java.time.Duration;
import picocli.CommandLine.Option;

/** The options that say how to reach the system. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class SystemOptions {
    @Option(
            names = "--url",
            required = true,
            paramLabel = "URL",
            description = "Tideline's address, which must offer the /admin routes.")
    private URI url;

    @Option(
            names = "--patience",
            paramLabel = "TIME",
            defaultValue = "30m",
            description = "How long to wait out overload or a restart before giving up. Default: ${DEFAULT-VALUE}")
    private Duration patience;

    AdminApi connect(Surroundings around, Terminal terminal) {
        return AdminApi.connect(
                url,
                ServerKey.from(around.environment()),
                new Patience(patience, around.clock(), around.pause()),
                terminal);
    }
}
