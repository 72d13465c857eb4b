package dev.tideline.common.auth;

import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * Which users' tokens are accepted.
 *
 * @param issuer the {@code iss} of users' tokens
 * @param identityIssuer the issuer that accounts are filed under, if that is not the {@code issuer}
 * @param audience a value that their {@code audienceClaim} must hold
 * @param jwksUrl where the issuer's keys are; without it, OpenID discovery at the issuer finds them
 * @param rememberedTokens how many verified tokens a process need not verify again
 */
@ConfigurationProperties("tideline.auth")
record AuthSettings(
        String issuer,
        @DefaultValue("") String identityIssuer,
        @DefaultValue("tideline") String audience,
        @DefaultValue("aud") String audienceClaim,
        @Nullable URI jwksUrl,
        @DefaultValue("100000") int rememberedTokens) {

    AuthSettings {
        Assert.hasText(audience, "TIDELINE_AUTH_AUDIENCE must not be empty");
        Assert.hasText(audienceClaim, "TIDELINE_AUTH_AUDIENCE_CLAIM must not be empty");
        Assert.isTrue(rememberedTokens >= 0, "TIDELINE_AUTH_REMEMBERED_TOKENS must not be negative");
    }

    String issuerOfAccounts() {
        return identityIssuer.isEmpty() ? issuer : identityIssuer;
    }
}
