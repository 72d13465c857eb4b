package dev.tideline.common.auth;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.Identity;
import org.apiguardian.api.API;

/**
 * The person behind a request, who may or may not have a profile yet.
 *
 * @param issuer the one that her account is filed under
 * @param byServer whether the app's backend acts for her, with a server key
 */
public record Caller(
        String issuer,
        String subject,
        Identity identity,
        @API(status = INTERNAL) boolean byServer) {
    @API(status = INTERNAL)
    public Caller {}

    public Caller(String issuer, String subject, Identity identity) {
        this(issuer, subject, identity, false);
    }

    public Caller(String issuer, String subject) {
        this(issuer, subject, Identity.of(issuer, subject));
    }
}
