package dev.tideline.common.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.common.testing.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

class RememberedTokensTest {
    private final ManualClock clock = new ManualClock();
    private final Map<String, Instant> good = new HashMap<>(Map.of(
            "short", clock.instant().plusSeconds(60), "long", clock.instant().plusSeconds(86_400)));
    private final List<String> verified = new ArrayList<>();
    private final RememberedTokens tokens = new RememberedTokens(10, clock, token -> {
        verified.add(token);
        Instant expiry = good.getOrDefault(token, Instant.MIN);
        Assert.isTrue(clock.instant().isBefore(expiry), "refused");
        return new RememberedTokens.Verified(new Caller("issuer", token), expiry);
    });

    @Test
    void aTokenIsVerifiedOnceAndStopsWorkingWhenItExpires() {
        tokens.callerOf("short");
        clock.move(Duration.ofSeconds(59));

        assertThat(tokens.callerOf("long").subject()).isEqualTo("long");
        assertThat(tokens.callerOf("short").subject()).isEqualTo("short");
        assertThat(verified).containsExactly("short", "long");
        clock.move(Duration.ofSeconds(1));
        assertThatThrownBy(() -> tokens.callerOf("short")).hasMessage("refused");
    }

    @Test
    void aTokenWhoseKeyIsWithdrawnStopsWorkingWithinMinutes() {
        tokens.callerOf("long");

        good.clear();
        clock.move(RememberedTokens.LONGEST);

        assertThatThrownBy(() -> tokens.callerOf("long")).hasMessage("refused");
    }
}
