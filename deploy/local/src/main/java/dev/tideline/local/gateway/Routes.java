package dev.tideline.local.gateway;

import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;

/** Which service answers which path. Whatever is not listed, such as {@code /internal}, is out of reach. */
record Routes(URI postService, URI followService, URI feedService) {
    record Upstream(String name, URI address) {}

    /** A {@code ..} segment in any spelling that a server might resolve. */
    private static final Pattern PARENT_SEGMENT =
            Pattern.compile("(/|\\\\|%2f|%5c)(\\.|%2e){2}($|/|\\\\|%2f|%5c|;|%3b)", Pattern.CASE_INSENSITIVE);

    /** Decides on the path as the client spelt it, because that is what the service will get. */
    Optional<Upstream> upstreamOf(String rawPath) {
        if (!rawPath.startsWith("/") || PARENT_SEGMENT.matcher(rawPath).find()) {
            return Optional.empty();
        }
        return switch (rawPath.split("/", 3)[1]) {
            case "posts", "images" -> Optional.of(new Upstream("post-service", postService));
            case "users", "follows", "blocks", "mutes", "hidden" ->
                Optional.of(new Upstream("follow-service", followService));
            case "feed" -> Optional.of(new Upstream("feed-service", feedService));
            default -> Optional.empty();
        };
    }
}
