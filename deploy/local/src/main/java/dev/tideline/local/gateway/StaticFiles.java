package dev.tideline.local.gateway;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpStatus;

/**
 * The files of one folder on the class path, for a browser.
 *
 * @param policy the Content-Security-Policy that they are served with
 */
record StaticFiles(String folder, String policy) {
    /** It has no slash and no two dots in a row, so it cannot lead out of the folder. */
    private static final Pattern NAME = Pattern.compile("[\\w-]+(?:\\.[\\w-]+){0,3}\\.(\\w+)");

    private static final Map<String, String> TYPE_BY_EXTENSION = Map.of(
            "html", "text/html;charset=utf-8",
            "css", "text/css;charset=utf-8",
            "js", "text/javascript;charset=utf-8",
            "svg", "image/svg+xml",
            "png", "image/png");

    Optional<Reply> find(String name) throws IOException {
        Matcher parts = NAME.matcher(name);
        String type = parts.matches() ? TYPE_BY_EXTENSION.get(parts.group(1)) : null;
        if (type == null) {
            return Optional.empty();
        }
        try (InputStream file = StaticFiles.class.getResourceAsStream(folder + name)) {
            return file == null
                    ? Optional.empty()
                    : Optional.of(new Reply(HttpStatus.OK_200, type, ByteBuffer.wrap(file.readAllBytes()), Map.of())
                            .with("Content-Security-Policy", policy)
                            .with("Cache-Control", "no-cache"));
        }
    }
}
