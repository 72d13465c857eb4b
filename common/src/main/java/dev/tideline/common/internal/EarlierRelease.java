package dev.tideline.common.internal;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.problems.Problem;
import java.util.function.Supplier;
import org.apiguardian.api.API;
import org.springframework.web.client.HttpClientErrorException;

/** Lets a service call a new internal route during an upgrade, when the other service may not have it yet. */
@API(status = INTERNAL)
public final class EarlierRelease {
    private EarlierRelease() {}

    /** Makes the call, or else the one that an earlier release understands. */
    public static <T> T orElse(Supplier<T> call, Supplier<T> earlierCall) {
        try {
            return call.get();
        } catch (Problem e) {
            if (e.getCause() instanceof HttpClientErrorException.NotFound) {
                return earlierCall.get();
            }
            throw e;
        }
    }
}
