package dev.tideline.local.stack;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The four applications. */
public enum Service {
    POST_SERVICE,
    FOLLOW_SERVICE,
    FEED_SERVICE,
    FANOUT_WORKER;

    public static Service named(String module) {
        return Stream.of(values())
                .filter(service -> service.module().equals(module))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no service named " + module));
    }

    /** The name of its Maven module, of its jar and of its first process. */
    public String module() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Optional<String> database() {
        return switch (this) {
            case POST_SERVICE -> Optional.of("posts");
            case FOLLOW_SERVICE -> Optional.of("graph");
            case FEED_SERVICE, FANOUT_WORKER -> Optional.empty();
        };
    }
}
