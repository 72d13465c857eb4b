package dev.tideline.common.auth;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.KeySourceException;
import dev.tideline.common.requests.Fields;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2Error;
import org.springframework.security.oauth2.core.OAuth2ErrorCodes;
import org.springframework.security.oauth2.core.OAuth2TokenValidatorResult;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.security.oauth2.jwt.JwtClaimValidator;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.JwtValidationException;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.server.resource.InvalidBearerTokenException;
import org.springframework.security.oauth2.server.resource.authentication.BearerTokenAuthenticationToken;
import org.springframework.util.StringUtils;

/** Verifies a user's JWT against the issuer's published keys, which are fetched on first use. */
final class UserTokens implements AuthenticationManager {

    /** The token may well be good, so the client must try again instead of signing its user out. */
    static final class IssuerUnavailableException extends AuthenticationException {

        IssuerUnavailableException(Throwable cause) {
            super("The issuer's keys could not be fetched", cause);
        }
    }

    private final String issuer;
    private final JwtDecoder decoder;
    private final RememberedTokens remembered;

    UserTokens(AuthSettings settings, Clock clock) {
        this.issuer = settings.issuer();
        this.decoder = decoder(settings, clock);
        this.remembered = new RememberedTokens(settings.rememberedTokens(), clock, this::verify);
    }

    @Override
    public Authentication authenticate(Authentication request) {
        Caller caller = remembered.callerOf(((BearerTokenAuthenticationToken) request).getToken());
        return UsernamePasswordAuthenticationToken.authenticated(caller, null, List.of());
    }

    private RememberedTokens.Verified verify(String text) {
        try {
            Jwt token = decoder.decode(text);
            return new RememberedTokens.Verified(
                    new Caller(issuer, requireNonNull(token.getSubject())), requireNonNull(token.getExpiresAt()));
        } catch (JwtValidationException e) {
            throw new InvalidBearerTokenException(
                    requireNonNull(e.getErrors().iterator().next().getDescription()), e);
        } catch (JwtException e) {
            if (e.getCause() instanceof KeySourceException) {
                throw new IssuerUnavailableException(e);
            }
            throw new InvalidBearerTokenException("It is not a JWT signed by the issuer", e);
        }
    }

    /** The token's type is not checked: providers send "JWT", "at+jwt" or none. */
    private static JwtDecoder decoder(AuthSettings settings, Clock clock) {
        NimbusJwtDecoder decoder = NimbusJwtDecoder.withJwkSource(new IssuerKeys(new KeySetAddress(settings), clock))
                .jwsAlgorithms(algorithms -> algorithms.addAll(List.of(SignatureAlgorithm.values())))
                .build();
        JwtTimestampValidator timely = new JwtTimestampValidator();
        timely.setClock(clock);
        timely.setAllowEmptyExpiryClaim(false);
        decoder.setJwtValidator(new DelegatingOAuth2TokenValidator<Jwt>(
                timely,
                token -> unexpired(token, clock.instant()),
                new JwtIssuerValidator(settings.issuer()),
                new JwtAudienceValidator(settings.audience()),
                new JwtClaimValidator<String>(
                        JwtClaimNames.SUB, sub -> StringUtils.hasLength(sub) && Fields.isStorable(sub))));
        return decoder;
    }

    /**
     * Spring allows a minute for clocks that differ. A token that is just issued needs that; one that ends does not.
     */
    private static OAuth2TokenValidatorResult unexpired(Jwt token, Instant now) {
        Instant expiry = token.getExpiresAt();
        return expiry == null || now.isBefore(expiry)
                ? OAuth2TokenValidatorResult.success()
                : OAuth2TokenValidatorResult.failure(
                        new OAuth2Error(OAuth2ErrorCodes.INVALID_TOKEN, "Jwt expired at " + expiry, null));
    }
}
