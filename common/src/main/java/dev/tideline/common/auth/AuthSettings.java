package dev.tideline.common.auth;

import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * @param issuer the {@code iss} of users' tokens
 * @param audience a value that their {@code aud} must hold
 * @param jwksUrl where the issuer's keys are; without it, OpenID discovery at the issuer finds them
 * @param rememberedTokens how many verified tokens a process need not verify again
 */
@ConfigurationProperties("tideline.auth")
record AuthSettings(
        String issuer,
        @DefaultValue("tideline") String audience,
        @Nullable URI jwksUrl,
        @DefaultValue("100000") int rememberedTokens) {

    AuthSettings {
        Assert.hasText(audience, "TIDELINE_AUTH_AUDIENCE must not be empty");
        Assert.isTrue(rememberedTokens >= 0, "TIDELINE_AUTH_REMEMBERED_TOKENS must not be negative");
    }
}
