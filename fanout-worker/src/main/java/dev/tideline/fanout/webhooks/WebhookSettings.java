package dev.tideline.fanout.webhooks;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Base64;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * Where public events are posted, and the secret that signs them. The URL may hold a secret too. Both are bound as
 * text, and no exception about them has a cause, because Spring's and the JDK's own messages would quote them.
 *
 * @param url where public events are posted; empty for nowhere
 * @param secret {@code whsec_} and then the signing key in Base64
 * @param timeout how long one exchange may take, from connecting to the end of the reply
 * @param concurrency how many events are posted at once
 */
@ConfigurationProperties("tideline.webhook")
record WebhookSettings(
        @DefaultValue("") String url,
        @DefaultValue("") String secret,
        @DefaultValue("15s") Duration timeout,
        @DefaultValue("32") Integer concurrency) {

    private static final String SECRET_PREFIX = "whsec_";
    private static final int SHORTEST_KEY = 24;
    private static final int HIGHEST_PORT = 65_535;
    private static final String URL_RULE =
            "TIDELINE_WEBHOOK_URL must be an http or https URL with a host name or address";
    private static final String SECRET_RULE =
            "TIDELINE_WEBHOOK_SECRET must be whsec_ and then at least 24 bytes in Base64."
                    + " Make one with: echo whsec_$(openssl rand -base64 32)";

    /** Kafka takes the partitions from a consumer that is away for a minute. */
    private static final Duration LONGEST_TIMEOUT = Duration.ofSeconds(30);

    WebhookSettings {
        url = url.strip();
        secret = secret.strip();
        if (!url.isEmpty()) {
            addressIn(url);
            keyIn(secret);
        }
        Assert.isTrue(
                timeout.toMillis() > 0 && timeout.compareTo(LONGEST_TIMEOUT) <= 0,
                "TIDELINE_WEBHOOK_TIMEOUT must be positive, and at most 30s");
        Assert.isTrue(concurrency > 0, "TIDELINE_WEBHOOK_CONCURRENCY must be at least 1");
    }

    boolean isOn() {
        return !url.isEmpty();
    }

    URI address() {
        return addressIn(url);
    }

    byte[] key() {
        return keyIn(secret);
    }

    private static URI addressIn(String url) {
        try {
            URI address = new URI(url);
            boolean isHttp =
                    "http".equalsIgnoreCase(address.getScheme()) || "https".equalsIgnoreCase(address.getScheme());
            Assert.isTrue(isHttp && address.getHost() != null && address.getPort() <= HIGHEST_PORT, URL_RULE);
            Assert.isNull(
                    address.getUserInfo(),
                    "TIDELINE_WEBHOOK_URL must not hold a user name or password. Verify the signature instead");
            return address;
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(URL_RULE);
        }
    }

    private static byte[] keyIn(String secret) {
        Assert.isTrue(secret.startsWith(SECRET_PREFIX), SECRET_RULE);
        try {
            byte[] key = Base64.getDecoder().decode(secret.substring(SECRET_PREFIX.length()));
            Assert.isTrue(key.length >= SHORTEST_KEY, SECRET_RULE);
            return key;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(SECRET_RULE);
        }
    }

    @Override
    public String toString() {
        return "WebhookSettings[URL and secret hidden]";
    }
}
