package dev.tideline.common.auth;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.Identity;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.requests.Fields;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** An app's backend names a user by her subject: its own ID for her, and the {@code sub} of her tokens. */
@API(status = INTERNAL)
public final class Subjects {
    private final String issuer;

    Subjects(AuthSettings settings) {
        this.issuer = settings.issuerOfAccounts();
    }

    /** The same person that her own token would be. */
    public Caller callerOf(String subject) {
        return new Caller(issuer, subject, Identity.of(issuer, subject), true);
    }

    /** Returns the subject exactly as it was sent. */
    public static String checked(String field, @Nullable String subject) {
        if (subject == null || subject.isEmpty()) {
            throw Problem.badField(field, Problem.Flaw.REQUIRED, "is required");
        }
        Fields.checkStorable(field, subject);
        return subject;
    }
}
