package dev.tideline.local.gateway;

import java.io.IOException;
import java.net.URI;
import java.util.Optional;

/** What the gateway shows a browser. Nothing in it may load from another host, except pictures from the store. */
final class Site {
    private static final String PAGE = "/page/";
    private static final String OWN_CODE_ONLY = "default-src 'none'; script-src 'self'; style-src 'self';"
            + " base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    private final StaticFiles page;

    /** {@code storage} is the object store's origin, as a browser reaches it. */
    Site(URI storage) {
        this.page = new StaticFiles(
                "/dev/tideline/local/page/",
                OWN_CODE_ONLY + "; img-src 'self' blob: data: %1$s; connect-src 'self' %1$s".formatted(storage));
    }

    Optional<Reply> find(String path) throws IOException {
        if (path.equals("/")) {
            return page.find("index.html");
        }
        return path.startsWith(PAGE) ? page.find(path.substring(PAGE.length())) : Optional.empty();
    }
}
