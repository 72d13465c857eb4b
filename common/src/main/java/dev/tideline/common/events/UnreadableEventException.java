package dev.tideline.common.events;

import org.jspecify.annotations.Nullable;

/** An event cannot be parsed, so trying it again cannot help. */
public final class UnreadableEventException extends RuntimeException {

    UnreadableEventException(String reason, @Nullable Throwable cause) {
        super(reason, cause);
    }
}
