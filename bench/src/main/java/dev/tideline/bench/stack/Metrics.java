package dev.tideline.bench.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.bench.BenchException;
import dev.tideline.local.stack.Service;
import dev.tideline.servers.process.Server;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import org.apiguardian.api.API;

/** Reads a service's own counts since it started. */
@API(status = INTERNAL)
public final class Metrics {
    /**
     * What reading has taken.
     *
     * @param hits of feed-service's look-ups, in Redis or in the near cache
     * @param loads its look-ups that have reached Postgres
     * @param fills of timelines, by feed-service or the worker
     */
    @API(status = INTERNAL)
    public record Reading(long nearHits, long hits, long loads, long fallbacks, long fills) {

        public Reading since(Reading before) {
            return new Reading(
                    nearHits - before.nearHits,
                    hits - before.hits,
                    loads - before.loads,
                    fallbacks - before.fallbacks,
                    fills - before.fills);
        }
    }

    private Metrics() {}

    public static Reading ofReading(BenchStack stack) {
        return new Reading(
                sum(stack, Service.FEED_SERVICE, "tideline_cache_near_hits", "_total"),
                sum(stack, Service.FEED_SERVICE, "tideline_cache_hits", "_total"),
                sum(stack, Service.FEED_SERVICE, "tideline_cache_loads", "_total"),
                sum(stack, Service.FEED_SERVICE, "tideline_feed_fallbacks", "_total"),
                sum(stack, Service.FEED_SERVICE, "tideline_timeline_fills", "_total")
                        + sum(stack, Service.FANOUT_WORKER, "tideline_timeline_fills", "_total"));
    }

    public static long nearCacheBytes(BenchStack stack) {
        return sum(stack, Service.FEED_SERVICE, "tideline_cache_near_bytes", "");
    }

    /** How often feed-service has asked post-service for posts or for their IDs, each of which is a query. */
    public static long queriesForPages(BenchStack stack) {
        return sum(stack, Service.FEED_SERVICE, "http_client_requests_seconds", "_count\\{.*uri=\"[^\"]*posts");
    }

    /** Of the series in which the metric's name is followed by this pattern. There must be one. */
    static long sum(BenchStack stack, Service service, String metric, String pattern) {
        return read(stack, service, metric)
                .lines()
                .filter(line -> line.matches(metric + pattern + ".*"))
                .map(line -> Math.round(Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1))))
                .reduce(Long::sum)
                .orElseThrow(() -> new BenchException("%s has no metric %s.".formatted(service.module(), metric)));
    }

    private static String read(BenchStack stack, Service service, String metric) {
        int port = stack.serverOf(service).managementPort();
        URI address =
                URI.create("http://%s:%d/actuator/prometheus?includedNames=%s".formatted(Server.HOST, port, metric));
        try (InputStream in = address.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new BenchException("The metrics of %s cannot be read: %s".formatted(service.module(), e), e);
        }
    }
}
