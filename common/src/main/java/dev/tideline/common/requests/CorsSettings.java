package dev.tideline.common.requests;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * Which web pages may call the API from a browser.
 *
 * @param origins the web origins whose pages may call the API, or {@code *} for all
 */
@ConfigurationProperties("tideline.cors")
record CorsSettings(@DefaultValue List<String> origins) {
    CorsSettings {
        Assert.isTrue(
                origins.stream().allMatch(origin -> origin.matches("\\*|[A-Za-z][A-Za-z0-9+.-]*://[^/\\s]+/?")),
                "TIDELINE_CORS_ORIGINS must be * or origins without a path, such as https://app.example.org");
    }
}
