package dev.tideline.common.requests;

import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.cors.CorsConfigurationSource;

/**
 * Adds the CORS headers for the listed origins. A request from any other origin is served without them, and never
 * refused, because behind a proxy a page on the API's own origin looks foreign too. Tokens are not cookies, so no
 * credentials are allowed.
 */
final class CrossOrigin implements CorsConfigurationSource {
    private final CorsConfiguration grant = new CorsConfiguration();

    CrossOrigin(CorsSettings settings) {
        grant.setAllowedOriginPatterns(settings.origins());
        grant.addAllowedMethod(CorsConfiguration.ALL);
        grant.addAllowedHeader(CorsConfiguration.ALL);
        grant.setExposedHeaders(List.of(HttpHeaders.LOCATION, HttpHeaders.RETRY_AFTER, HttpHeaders.WWW_AUTHENTICATE));
        grant.setMaxAge(Duration.ofHours(2));
    }

    @Override
    public @Nullable CorsConfiguration getCorsConfiguration(HttpServletRequest request) {
        return grant.checkOrigin(request.getHeader(HttpHeaders.ORIGIN)) == null ? null : grant;
    }
}
