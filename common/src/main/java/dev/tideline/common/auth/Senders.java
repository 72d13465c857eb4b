package dev.tideline.common.auth;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.problems.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import org.apiguardian.api.API;
import org.springframework.security.core.AuthenticationException;

/**
 * Finds the {@link Sender} of a request before it is admitted. A token that was checked here stays with the request, so
 * that {@link Gates} need not check it again.
 */
@API(status = INTERNAL)
public final class Senders {
    /** The request's attribute that holds the token's {@link Caller}, or the reason why it has none. */
    private static final String VERDICT = Senders.class.getName();

    private final UserTokens tokens;
    private final ServerKeys keys;
    private final Subjects subjects;

    Senders(UserTokens tokens, ServerKeys keys, Subjects subjects) {
        this.tokens = tokens;
        this.keys = keys;
        this.subjects = subjects;
    }

    /** Costs next to nothing, and is empty for a token that only {@link #verify} can judge. */
    public Optional<Sender> recognise(HttpServletRequest request) {
        Optional<String> token = BearerTokens.tokenIn(request);
        if (token.isEmpty()) {
            return Optional.of(new Sender.Stranger());
        }
        if (keys.find(token.get()).isPresent()) {
            return Optional.of(behindServerKey(request));
        }
        return tokens.recall(token.get()).map(caller -> user(caller, request));
    }

    /** Checks the token's signature, and may wait for the issuer's keys. */
    public Sender verify(HttpServletRequest request) {
        try {
            return user(tokens.callerOf(BearerTokens.tokenIn(request).orElseThrow()), request);
        } catch (AuthenticationException refusal) {
            request.setAttribute(VERDICT, refusal);
            return new Sender.Stranger();
        }
    }

    /** The user whose token the request bears. Throws an {@link AuthenticationException} if it is nobody's. */
    Caller holderOf(String token, HttpServletRequest request) {
        Object verdict = request.getAttribute(VERDICT);
        if (verdict instanceof AuthenticationException refusal) {
            throw refusal;
        }
        return verdict instanceof Caller caller ? caller : tokens.callerOf(token);
    }

    private static Sender user(Caller caller, HttpServletRequest request) {
        request.setAttribute(VERDICT, caller);
        return new Sender.User(caller);
    }

    private Sender behindServerKey(HttpServletRequest request) {
        if (!UserHeader.isIn(request)) {
            return new Sender.Backend();
        }
        try {
            return new Sender.User(subjects.callerOf(UserHeader.subjectIn(request)));
        } catch (Problem badHeader) {
            return new Sender.Stranger(); // The gate will say what is wrong with it.
        }
    }
}
