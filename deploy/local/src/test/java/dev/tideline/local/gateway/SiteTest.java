package dev.tideline.local.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SiteTest {
    private static final Pattern LINK = Pattern.compile("<(?:script|link)[^>]* (?:src|href)=\"(?!data:)([^\"]+)\"");

    private final Site site = new Site(URI.create("http://127.0.0.1:8094"));

    @ParameterizedTest
    @CsvSource({
        "/docs, text/html",
        "/docs/docs.js, text/javascript",
        "/docs/swagger-ui.css, text/css",
        "/openapi.json, application/json",
        "/openapi.strict.json, application/json"
    })
    void aFileHasItsType(String path, String type) throws IOException {
        assertThat(site.find(path).orElseThrow().contentType()).startsWith(type);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/docs"})
    void allThatAPageLoadsIsServedHereAndNothingElseMayRun(String path) throws IOException {
        Reply page = site.find(path).orElseThrow();

        assertThat(LINK.matcher(UTF_8.decode(page.body())).results())
                .isNotEmpty()
                .allSatisfy(link -> assertThat(site.find(link.group(1))).isPresent());
        assertThat(page.headers().get("Content-Security-Policy"))
                .contains("default-src 'none';", "script-src 'self';", "style-src 'self';");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/page/",
                "/page/missing.js",
                "/page/../docs/docs.js",
                "/page/..%2fdocs%2fdocs.js",
                "/docs/openapi.yaml",
                "/docs/swagger-ui/../index.html"
            })
    void nothingElseOnTheClassPathIsServed(String path) throws IOException {
        assertThat(site.find(path)).isEmpty();
    }
}
