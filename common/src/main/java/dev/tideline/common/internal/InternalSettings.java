package dev.tideline.common.internal;

import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * How the services call one another.
 *
 * @param credential the secret that the services share
 * @param timeout how long a call may wait for its reply
 * @param connections the most calls under way from this process to one service
 */
@ConfigurationProperties("tideline.internal")
public record InternalSettings(
        String credential,
        @Nullable URI postServiceUrl,
        @Nullable URI followServiceUrl,
        @DefaultValue("5s") Duration timeout,
        @DefaultValue("16") int connections) {

    private static final int SHORTEST_CREDENTIAL = 16;

    public InternalSettings {
        checkCredential("TIDELINE_INTERNAL_CREDENTIAL", credential);
        Assert.isTrue(timeout.toMillis() > 0, "TIDELINE_INTERNAL_TIMEOUT must be positive");
        Assert.isTrue(connections > 0, "TIDELINE_INTERNAL_CONNECTIONS must be at least 1");
    }

    public static void checkCredential(String setting, String secret) {
        Assert.isTrue(
                secret.length() >= SHORTEST_CREDENTIAL,
                setting + " must have at least " + SHORTEST_CREDENTIAL + " characters");
        Assert.isTrue(
                secret.matches("[A-Za-z0-9._~+/-]+=*"), setting + " must be fit for a bearer token: use hex or Base64");
    }

    @Override
    public String toString() {
        return "InternalSettings[credential hidden]";
    }
}
