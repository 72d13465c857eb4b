package dev.tideline.transfer.admin;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.transfer.report.CannotGoOn;
import java.time.Duration;
import org.apiguardian.api.API;

/** Lets time pass. */
@API(status = INTERNAL)
@FunctionalInterface
public interface Pause {
    void take(Duration length);

    static void sleep(Duration length) {
        try {
            Thread.sleep(length.toMillis());
        } catch (InterruptedException e) {
            throw CannotGoOn.interrupted(e);
        }
    }
}
