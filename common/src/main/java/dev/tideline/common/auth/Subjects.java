package dev.tideline.common.auth;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.Identity;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.requests.Batches;
import dev.tideline.common.requests.Fields;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Turns subjects into callers. An app's backend names a user by her subject: its own ID for her, and the {@code sub} of
 * her tokens.
 */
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

    /**
     * Those in the parameter {@code subject}. They come from the request itself, because Spring would split one at its
     * commas.
     */
    public static List<String> namedIn(HttpServletRequest request) {
        String[] sent = request.getParameterValues("subject");
        return Batches.checked("subject", sent == null ? null : List.of(sent)).stream()
                .map(subject -> checked("subject", subject))
                .toList();
    }
}
