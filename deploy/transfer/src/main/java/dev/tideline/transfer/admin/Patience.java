package dev.tideline.transfer.admin;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.apiguardian.api.API;

/** How long a run waits for a system that is getting nowhere, and the means to wait. */
@API(status = INTERNAL)
public record Patience(Duration limit, Clock clock, Pause pause) {
    Duration since(Instant start) {
        return Duration.between(start, clock.instant());
    }
}
