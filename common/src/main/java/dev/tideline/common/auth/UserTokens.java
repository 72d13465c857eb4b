package dev.tideline.common.auth;

import static java.util.Objects.requireNonNull;

import dev.tideline.common.requests.Fields;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.security.oauth2.jwt.JwtClaimValidator;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtDecoderInitializationException;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.JwtValidationException;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.jwt.SupplierJwtDecoder;
import org.springframework.security.oauth2.server.resource.InvalidBearerTokenException;
import org.springframework.security.oauth2.server.resource.authentication.BearerTokenAuthenticationToken;
import org.springframework.util.StringUtils;
import org.springframework.web.client.RestTemplate;

/** Verifies a user's JWT against the issuer's published keys, which are fetched on first use. */
final class UserTokens implements AuthenticationManager {

    /** The token may well be good, so the client must try again instead of signing its user out. */
    static final class IssuerUnavailableException extends AuthenticationException {

        IssuerUnavailableException(Throwable cause) {
            super("The issuer's keys could not be fetched", cause);
        }
    }

    private static final Duration ISSUER_TIMEOUT = Duration.ofSeconds(5);

    private final String issuer;
    private final JwtDecoder decoder;
    private final RememberedTokens remembered;

    UserTokens(AuthSettings settings, Clock clock) {
        this.issuer = settings.issuer();
        this.decoder = new SupplierJwtDecoder(() -> decoder(settings, clock));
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
        } catch (BadJwtException e) {
            throw new InvalidBearerTokenException("It is not a JWT signed by the issuer", e);
        } catch (JwtException | JwtDecoderInitializationException e) {
            throw new IssuerUnavailableException(e);
        }
    }

    @SuppressWarnings("removal") // Spring Security takes its time-outs only through a RestTemplate.
    private static JwtDecoder decoder(AuthSettings settings, Clock clock) {
        SimpleClientHttpRequestFactory http = new SimpleClientHttpRequestFactory();
        http.setConnectTimeout(ISSUER_TIMEOUT);
        http.setReadTimeout(ISSUER_TIMEOUT);
        var keys = settings.jwksUrl() == null
                ? NimbusJwtDecoder.withIssuerLocation(settings.issuer())
                : NimbusJwtDecoder.withJwkSetUri(settings.jwksUrl().toString());
        NimbusJwtDecoder decoder = keys.restOperations(new RestTemplate(http))
                .validateType(false) // providers send "JWT", "at+jwt" or none
                .jwsAlgorithms(algorithms -> algorithms.addAll(List.of(SignatureAlgorithm.values())))
                .build();

        JwtTimestampValidator unexpired = new JwtTimestampValidator();
        unexpired.setClock(clock);
        unexpired.setAllowEmptyExpiryClaim(false);
        decoder.setJwtValidator(new DelegatingOAuth2TokenValidator<>(
                unexpired,
                new JwtIssuerValidator(settings.issuer()),
                new JwtAudienceValidator(settings.audience()),
                new JwtClaimValidator<String>(
                        JwtClaimNames.SUB, sub -> StringUtils.hasLength(sub) && Fields.isStorable(sub))));
        return decoder;
    }
}
