package dev.tideline.common.auth;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.BadJWTException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ClaimsTest {
    private static final String ISSUER = "https://issuer.example";
    private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");

    static Stream<Arguments> flawed() {
        return Stream.of(
                arguments(good().issuer(null), "The claim iss is missing"),
                arguments(good().issuer(ISSUER + "/"), "The claim iss must be " + ISSUER),
                arguments(good().claim("aud", null), "The claim aud is missing"),
                arguments(good().audience(List.of("a", "b")), "The claim aud must hold tideline"),
                arguments(good().subject(null), "The claim sub is missing"),
                arguments(good().subject(""), "The claim sub must not be empty"),
                arguments(good().subject("a\0"), "The claim sub must not contain NUL"),
                arguments(good().expirationTime(null), "The claim exp is missing"),
                arguments(good().expirationTime(in(0)), "The claim exp says that it expired at " + NOW),
                arguments(good().notBeforeTime(in(61)), "The claim nbf says that it is not valid before"),
                arguments(good().issueTime(in(3600)), "The claim iat must be before exp"));
    }

    @ParameterizedTest
    @MethodSource("flawed")
    void aRefusalNamesTheClaim(JWTClaimsSet.Builder claims, String refusal) {
        assertThatThrownBy(() -> verify("aud", claims)).hasMessageStartingWith(refusal);
    }

    @Test
    void aTokenFromAClockThatIsAheadAndForSeveralAudiencesIsGood() {
        assertThatNoException()
                .isThrownBy(() -> verify("aud", good().notBeforeTime(in(60)).audience(List.of("other", "tideline"))));
    }

    @Test
    void theAudienceMayBeInAnotherClaimAndThenOnlyThere() {
        assertThatNoException()
                .isThrownBy(() -> verify("client_id", good().claim("aud", null).claim("client_id", "tideline")));
        assertThatThrownBy(() -> verify("client_id", good())).hasMessage("The claim client_id is missing");
        assertThatThrownBy(() -> verify("azp", good().claim("azp", "tideline-2")))
                .hasMessage("The claim azp must hold tideline");
    }

    private static void verify(String audienceClaim, JWTClaimsSet.Builder claims) throws BadJWTException {
        new Claims(new AuthSettings(ISSUER, "", "tideline", audienceClaim, null, 0), Clock.fixed(NOW, ZoneOffset.UTC))
                .verify(claims.build(), null);
    }

    private static JWTClaimsSet.Builder good() {
        return new JWTClaimsSet.Builder()
                .issuer(ISSUER)
                .audience("tideline")
                .subject("alice")
                .expirationTime(in(600));
    }

    private static Date in(int seconds) {
        return Date.from(NOW.plusSeconds(seconds));
    }
}
