package dev.tideline.common.events;

import org.jspecify.annotations.Nullable;

/** Trying such an event again cannot help. */
public final class UnreadableEventException extends RuntimeException {

    UnreadableEventException(String reason, @Nullable Throwable cause) {
        super(reason, cause);
    }
}
