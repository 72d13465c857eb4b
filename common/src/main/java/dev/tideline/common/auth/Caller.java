package dev.tideline.common.auth;

import dev.tideline.common.ids.Identity;

/** The person behind a verified token, who may or may not have a profile yet. */
public record Caller(String issuer, String subject, Identity identity) {
    public Caller(String issuer, String subject) {
        this(issuer, subject, Identity.of(issuer, subject));
    }
}
