package dev.tideline.common.auth;

import jakarta.servlet.http.HttpServletRequest;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.List;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.oauth2.server.resource.InvalidBearerTokenException;
import org.springframework.security.oauth2.server.resource.authentication.BearerTokenAuthenticationToken;

/** Lets in whoever shows the secret as a bearer token. An empty secret lets in nobody, as no token is empty. */
final class SharedSecret implements BearerTokens.Gate {

    private final byte[] expected;

    private final String refusal;

    SharedSecret(String secret, String refusal) {
        this.expected = secret.getBytes(UTF_8);
        this.refusal = refusal;
    }

    @Override
    public Object admit(String token, HttpServletRequest request) {
        if (!MessageDigest.isEqual(token.getBytes(UTF_8), expected)) {
            throw new InvalidBearerTokenException(refusal);
        }
        return "holder of the secret";
    }
}
