package dev.tideline.common.auth;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSetBasedJWKSource;
import com.nimbusds.jose.jwk.source.JWKSetCacheRefreshEvaluator;
import com.nimbusds.jose.jwk.source.JWKSetSourceWrapper;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.SecurityContext;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The public keys of the identity provider. The Nimbus library caches them, fetches them again when they are old or a
 * token names an unknown one, limits those fetches, and keeps the last keys through an outage.
 *
 * <p>It does not tell a bad token from an absent issuer: for an unknown key it throws at its rate limit, and finds
 * nothing during an outage. Here the outcome of the latest fetch decides between the two.
 */
final class IssuerKeys implements JWKSource<SecurityContext> {
    static final Duration FRESH = Duration.ofMinutes(1);
    static final Duration KEPT_IN_AN_OUTAGE = Duration.ofHours(1);

    /** Nimbus allows two fetches in each. */
    static final Duration RATE_LIMIT_INTERVAL = Duration.ofSeconds(1);

    private static final Duration LONGEST_FETCH = KeySetAddress.TIMEOUT.multipliedBy(2);

    private final KeySetAddress address;
    private final JWKSource<SecurityContext> keys;

    IssuerKeys(KeySetAddress address, Clock clock) {
        var cached = (JWKSetBasedJWKSource<SecurityContext>) JWKSourceBuilder.create(address)
                .cache(FRESH.toMillis(), LONGEST_FETCH.toMillis())
                .refreshAheadCache(false)
                .rateLimited(RATE_LIMIT_INTERVAL.toMillis())
                .outageTolerant(KEPT_IN_AN_OUTAGE.toMillis())
                .build();
        this.address = address;
        this.keys = new JWKSetBasedJWKSource<>(new JWKSetSourceWrapper<>(cached.getJWKSetSource()) {
            /** Gives Nimbus our clock. During a fetch it runs behind, so that the old keys spare others the wait. */
            @Override
            public JWKSet getJWKSet(
                    JWKSetCacheRefreshEvaluator refresh, long systemTime, @Nullable SecurityContext none)
                    throws KeySourceException {
                long grace = address.isFetching() ? LONGEST_FETCH.toMillis() : 0;
                return getSource().getJWKSet(refresh, clock.millis() - grace, none);
            }
        });
    }

    /** Empty if the issuer has no such key. Throws if that cannot be known. */
    @Override
    public List<JWK> get(JWKSelector wanted, @Nullable SecurityContext none) throws KeySourceException {
        List<JWK> found;
        try {
            found = keys.get(wanted, none);
        } catch (RateLimitReachedException e) {
            found = List.of();
        }
        if (found.isEmpty()) {
            address.requireLastFetchSucceeded();
        }
        return found;
    }
}
