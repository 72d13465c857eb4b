package dev.tideline.common.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import java.security.MessageDigest;
import org.springframework.security.oauth2.server.resource.InvalidBearerTokenException;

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
