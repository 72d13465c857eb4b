package dev.tideline.common.auth;

import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSetCacheRefreshEvaluator;
import com.nimbusds.jose.jwk.source.JWKSetSource;
import com.nimbusds.jose.jwk.source.JWKSetUnavailableException;
import com.nimbusds.jose.proc.SecurityContext;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.MediaType;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.client.RestClient;
import org.springframework.web.util.UriComponentsBuilder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Where the issuer publishes its keys: the configured address, or the one that discovery finds. Nimbus fetches from it in one thread at a time. */
final class KeySetAddress implements JWKSetSource<SecurityContext> {
    static final Duration TIMEOUT = Duration.ofSeconds(5);

    private static final Logger log = LoggerFactory.getLogger(KeySetAddress.class);
    private static final String OPENID = "/.well-known/openid-configuration";
    private static final String OAUTH = "/.well-known/oauth-authorization-server";

    private final String issuer;
    private final RestClient http;
    private volatile @Nullable URI address;
    private volatile @Nullable Exception failure;
    private volatile boolean isFetching;

    KeySetAddress(AuthSettings settings) {
        SimpleClientHttpRequestFactory connections = new SimpleClientHttpRequestFactory();
        connections.setConnectTimeout(TIMEOUT);
        connections.setReadTimeout(TIMEOUT);
        this.issuer = settings.issuer();
        this.http = RestClient.builder().requestFactory(connections).build();
        this.address = settings.jwksUrl();
    }

    @Override
    public JWKSet getJWKSet(JWKSetCacheRefreshEvaluator refresh, long now, @Nullable SecurityContext none)
            throws JWKSetUnavailableException {
        isFetching = true;
        try {
            URI known = address;
            if (known == null) {
                known = discover();
                address = known;
            }
            JWKSet keys = JWKSet.parse(get(known));
            failure = null;
            return keys;
        } catch (IOException | ParseException | RuntimeException e) { // A null in a key set is a NullPointerException.
            log.warn(
                    "The issuer's keys could not be fetched: {}",
                    NestedExceptionUtils.getMostSpecificCause(e).toString());
            failure = e;
            throw unavailable(e);
        } finally {
            isFetching = false;
        }
    }

    boolean isFetching() {
        return isFetching;
    }

    void requireLastFetchSucceeded() throws JWKSetUnavailableException {
        Exception cause = failure;
        if (cause != null) {
            throw unavailable(cause);
        }
    }

    /** It holds no connection. */
    @Override
    public void close() {}

    private static JWKSetUnavailableException unavailable(Exception cause) {
        return new JWKSetUnavailableException("The issuer does not answer", cause);
    }

    /** Tries OpenID Connect's place for the issuer's description, and then the two of RFC 8414. */
    private URI discover() throws IOException {
        String path = Objects.toString(URI.create(issuer).getRawPath(), "").replaceFirst("/$", "");
        IOException notFound = new IOException("The issuer has no discovery document: set TIDELINE_AUTH_JWKS_URL");
        for (String place : List.of(path + OPENID, OPENID + path, OAUTH + path)) {
            try {
                return keysIn(get(UriComponentsBuilder.fromUriString(issuer)
                        .replacePath(place)
                        .build(true)
                        .toUri()));
            } catch (HttpClientErrorException e) {
                notFound.addSuppressed(e);
            }
        }
        throw notFound;
    }

    private URI keysIn(String document) throws IOException {
        JsonNode description = JsonMapper.shared().readTree(document);
        if (!issuer.equals(description.path("issuer").asString(""))) {
            throw new IOException("The discovery document names another issuer than TIDELINE_AUTH_ISSUER");
        }
        return URI.create(description.required("jwks_uri").asString());
    }

    private String get(URI url) {
        String body = http.get()
                .uri(url)
                .accept(MediaType.APPLICATION_JSON, MediaType.valueOf("application/jwk-set+json"))
                .retrieve()
                .body(String.class);
        return Objects.requireNonNullElse(body, "");
    }
}
