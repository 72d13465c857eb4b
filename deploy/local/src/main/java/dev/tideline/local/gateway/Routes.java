package dev.tideline.local.gateway;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apiguardian.api.API;

/** Which service answers which path. Whatever is not listed, such as {@code /internal}, is out of reach. */
public record Routes(URI postService, URI followService, URI feedService) {
    /** The service behind each first segment of a path. The Helm chart's Ingress has the same table. */
    public static final Map<String, String> SERVICE_BY_PREFIX = Map.of(
            "/posts", "post-service",
            "/images", "post-service",
            "/users", "follow-service",
            "/follows", "follow-service",
            "/blocks", "follow-service",
            "/mutes", "follow-service",
            "/hidden", "follow-service",
            "/feed", "feed-service");

    /** The same for the routes that take a server key. The longest prefix wins. */
    @API(status = INTERNAL)
    public static final Map<String, String> SERVICE_BY_ADMIN_PREFIX =
            Map.of("/admin", "follow-service", "/admin/posts", "post-service");

    record Upstream(String name, URI address) {}

    /** A {@code ..} segment in any spelling that a server might resolve. */
    private static final Pattern PARENT_SEGMENT =
            Pattern.compile("(/|\\\\|%2f|%5c)(\\.|%2e){2}($|/|\\\\|%2f|%5c|;|%3b)", Pattern.CASE_INSENSITIVE);

    /** Decides on the path as the client spelt it, because that is what the service will get. */
    Optional<Upstream> upstreamOf(String rawPath) {
        if (!rawPath.startsWith("/") || PARENT_SEGMENT.matcher(rawPath).find()) {
            return Optional.empty();
        }
        return serviceOf(rawPath).map(service -> new Upstream(service, addressOf(service)));
    }

    @API(status = INTERNAL)
    public static Optional<String> serviceOf(String path) {
        return Stream.concat(SERVICE_BY_PREFIX.entrySet().stream(), SERVICE_BY_ADMIN_PREFIX.entrySet().stream())
                .filter(route -> (path + "/").startsWith(route.getKey() + "/"))
                .max(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue);
    }

    private URI addressOf(String service) {
        return switch (service) {
            case "post-service" -> postService;
            case "follow-service" -> followService;
            case "feed-service" -> feedService;
            default -> throw new IllegalArgumentException(service + " has no address");
        };
    }
}
