package dev.tideline.local.gateway;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Optional;
import java.util.Properties;

/** The demo page and the API's description. Neither may reach another host, except the page its object store. */
final class Site {
    private static final String PAGE = "/page/";
    private static final String DOCS = "/docs/";
    private static final String SWAGGER_UI_BUILD = "/META-INF/maven/org.webjars/swagger-ui/pom.properties";
    private static final String OWN_CODE_ONLY = "default-src 'none'; script-src 'self'; style-src 'self';"
            + " base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
    private static final String DOCS_POLICY = OWN_CODE_ONLY + "; img-src 'self' data:; connect-src 'self'";

    private final StaticFiles page;
    private final StaticFiles docs = new StaticFiles("/dev/tideline/local/docs/", DOCS_POLICY);
    private final StaticFiles swaggerUi = new StaticFiles(swaggerUiFolder(), DOCS_POLICY);

    /** {@code storage} is the object store's origin, as a browser reaches it. */
    Site(URI storage) {
        this.page = new StaticFiles(
                "/dev/tideline/local/page/",
                OWN_CODE_ONLY + "; img-src 'self' blob: data: %1$s; connect-src 'self' %1$s".formatted(storage));
    }

    Optional<Reply> find(String path) throws IOException {
        return switch (path) {
            case "/" -> page.find("index.html");
            case "/openapi.json" -> Optional.of(Reply.json(OpenApi.json()));
            case "/openapi.strict.json" -> Optional.of(Reply.json(OpenApi.strictJson()));
            case "/docs", DOCS -> docs.find("index.html");
            default -> fileAt(path);
        };
    }

    private Optional<Reply> fileAt(String path) throws IOException {
        if (path.startsWith(PAGE)) {
            return page.find(path.substring(PAGE.length()));
        }
        if (path.startsWith(DOCS)) {
            String name = path.substring(DOCS.length());
            return (name.startsWith("swagger-ui") ? swaggerUi : docs).find(name);
        }
        return Optional.empty();
    }

    private static String swaggerUiFolder() {
        try (InputStream file = requireNonNull(Site.class.getResourceAsStream(SWAGGER_UI_BUILD), SWAGGER_UI_BUILD)) {
            Properties build = new Properties();
            build.load(file);
            return "/META-INF/resources/webjars/swagger-ui/" + build.getProperty("version") + "/";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
