package dev.tideline.common.auth;

import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.BadJWTException;
import com.nimbusds.jwt.proc.JWTClaimsSetVerifier;
import dev.tideline.common.requests.Fields;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the claims of a token whose signature is good, and names the first that is missing or wrong. */
final class Claims implements JWTClaimsSetVerifier<SecurityContext> {
    /** Clocks differ. A token that is just issued needs some leeway; one that ends does not. */
    private static final Duration LEEWAY = Duration.ofMinutes(1);

    private final AuthSettings settings;
    private final Clock clock;

    Claims(AuthSettings settings, Clock clock) {
        this.settings = settings;
        this.clock = clock;
    }

    @Override
    public void verify(JWTClaimsSet claims, @Nullable SecurityContext context) throws BadJWTException {
        check("iss", required(claims, "iss").equals(settings.issuer()), "must be " + settings.issuer());

        Object audience = required(claims, settings.audienceClaim());
        List<?> audiences = audience instanceof List<?> several ? several : List.of(audience);
        check(settings.audienceClaim(), audiences.contains(settings.audience()), "must hold " + settings.audience());

        String subject = required(claims, "sub").toString();
        check("sub", !subject.isEmpty(), "must not be empty");
        check("sub", Fields.isStorable(subject), "must not contain NUL or an unpaired surrogate");

        checkTimes(claims);
    }

    private void checkTimes(JWTClaimsSet claims) throws BadJWTException {
        Instant now = clock.instant();
        Instant expiry = ((Date) required(claims, "exp")).toInstant();
        check("exp", now.isBefore(expiry), "says that it expired at " + expiry);
        if (claims.getNotBeforeTime() != null) {
            Instant start = claims.getNotBeforeTime().toInstant();
            check("nbf", !now.plus(LEEWAY).isBefore(start), "says that it is not valid before " + start);
        }
        if (claims.getIssueTime() != null) {
            check("iat", claims.getIssueTime().toInstant().isBefore(expiry), "must be before exp; both are in seconds");
        }
    }

    private static Object required(JWTClaimsSet claims, String name) throws BadJWTException {
        Object value = claims.getClaim(name);
        check(name, value != null, "is missing");
        return value;
    }

    private static void check(String name, boolean isRight, String flaw) throws BadJWTException {
        if (!isRight) {
            throw new BadJWTException("The claim " + name + " " + flaw);
        }
    }
}
