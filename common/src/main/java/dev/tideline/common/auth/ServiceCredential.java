package dev.tideline.common.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.common.internal.InternalSettings;
import java.security.MessageDigest;
import java.util.List;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.oauth2.server.resource.InvalidBearerTokenException;
import org.springframework.security.oauth2.server.resource.authentication.BearerTokenAuthenticationToken;

/** Lets in another service, which shows the shared credential as its bearer token. */
final class ServiceCredential implements AuthenticationManager {

    private final byte[] expected;

    ServiceCredential(InternalSettings settings) {
        this.expected = settings.credential().getBytes(UTF_8);
    }

    @Override
    public Authentication authenticate(Authentication request) {
        byte[] shown = ((BearerTokenAuthenticationToken) request).getToken().getBytes(UTF_8);
        if (!MessageDigest.isEqual(shown, expected)) {
            throw new InvalidBearerTokenException("Internal routes need the service credential");
        }
        return UsernamePasswordAuthenticationToken.authenticated("service", null, List.of());
    }
}
