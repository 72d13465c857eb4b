package dev.tideline.common.redis;

import io.lettuce.core.RedisCommandTimeoutException;
import java.security.cert.CertificateException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.core.NestedExceptionUtils;

/** Tells from its exception why a Redis command has failed. */
final class Refusals {

    private Refusals() {}

    /** The server owns the key's slot but is handing it over, and does not have the key. */
    static boolean isAsk(Throwable failure) {
        return messageOf(failure).startsWith("ASK ");
    }

    /** The server does not own the key's slot. */
    static boolean isMoved(Throwable failure) {
        return messageOf(failure).startsWith("MOVED ");
    }

    /** A script has deleted its key from a slot that is being handed over, where it cannot create it again. */
    static boolean isKeyGone(Throwable failure) {
        return messageOf(failure).contains("non local key");
    }

    static boolean isWrongType(Throwable failure) {
        return messageOf(failure).contains("WRONGTYPE");
    }

    static boolean isTimeout(Throwable failure) {
        return NestedExceptionUtils.getMostSpecificCause(failure) instanceof RedisCommandTimeoutException;
    }

    /** What an operator must change, if waiting will not mend this failure. */
    static Optional<String> lastingCauseOf(Throwable failure) {
        String message = messageOf(failure);
        if (message.startsWith("WRONGPASS") || message.startsWith("NOAUTH")) {
            return Optional.of("It does not accept the user and password in TIDELINE_REDIS_URL: " + message);
        }
        if (message.startsWith("NOPERM") || message.startsWith("ERR unknown command")) {
            return Optional.of("Its user needs all keys and the rights +@all -@dangerous +info: " + message);
        }
        if (Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(CertificateException.class::isInstance)) {
            return Optional.of(
                    "Its certificate must be from an authority of the JDK's or in TIDELINE_REDIS_CA_FILE, and"
                            + " name this address. If a cluster's certificate names only its host, have the nodes announce"
                            + " that, or end each address in TIDELINE_REDIS_URL with ?verifyPeer=CA: " + message);
        }
        return failure instanceof UnfitServerException ? Optional.of(message) : Optional.empty();
    }

    static String messageOf(Throwable failure) {
        return String.valueOf(NestedExceptionUtils.getMostSpecificCause(failure).getMessage());
    }
}
