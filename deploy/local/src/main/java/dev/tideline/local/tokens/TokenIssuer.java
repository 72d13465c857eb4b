package dev.tideline.local.tokens;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.tideline.local.files.WholeFiles;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;

/** Signs users' tokens with a key that is made on first use and then kept. */
public final class TokenIssuer {
    /** A user is an issuer and a subject, so this must stay the same when the stack moves to another port. */
    public static final String ISSUER = "https://dev.tideline.invalid";

    public static final String AUDIENCE = "tideline";
    public static final Duration LIFETIME = Duration.ofDays(1);

    private final RSAKey key;
    private final Clock clock;

    public TokenIssuer(Path keyFile, Clock clock) {
        try {
            this.key = RSAKey.parse(WholeFiles.readOrCreate(keyFile, TokenIssuer::newKey));
        } catch (ParseException e) {
            throw new IllegalStateException(keyFile + " is not an RSA key. Delete it to get a new one.", e);
        }
        this.clock = clock;
    }

    public String tokenFor(String subject) {
        Instant now = clock.instant();
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(key.getKeyID()).build(),
                new JWTClaimsSet.Builder()
                        .issuer(ISSUER)
                        .audience(AUDIENCE)
                        .subject(subject)
                        .issueTime(Date.from(now))
                        .expirationTime(Date.from(now.plus(LIFETIME)))
                        .build());
        try {
            token.sign(new RSASSASigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException("The stored key cannot sign", e);
        }
        return token.serialize();
    }

    /** The public half of the key, as a JSON Web Key Set. */
    public String publicKeys() {
        return new JWKSet(key.toPublicJWK()).toString();
    }

    private static String newKey() {
        try {
            return new RSAKeyGenerator(RSAKeyGenerator.MIN_KEY_SIZE_BITS)
                    .keyUse(KeyUse.SIGNATURE)
                    .algorithm(JWSAlgorithm.RS256)
                    .keyIDFromThumbprint(true)
                    .generate()
                    .toJSONString();
        } catch (JOSEException e) {
            throw new IllegalStateException("This JVM cannot make an RSA key", e);
        }
    }
}
