package dev.tideline.bench.vitals;

import static java.util.Objects.requireNonNull;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.bench.BenchException;
import dev.tideline.bench.cpu.Watched;
import dev.tideline.bench.stack.BenchStack;
import dev.tideline.local.stack.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import org.springframework.jdbc.core.JdbcTemplate;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.resps.ScanResult;

/**
 * Reads what the services and the servers hold. It makes each service collect its garbage, so no load may be running.
 */
public final class Vitals {
    private static final double MEGABYTE = 1e6;
    private static final int KEYS_A_SCAN = 5_000;

    /**
     * feed-service keeps each post that it has shown in its near cache, until that has reached {@code
     * FEED_NEAR_CACHE_SIZE}: by default a fifth of the heap.
     */
    private static final double HEAP_PER_POST = 1_400;

    private final Map<Gauge, Double> values = new HashMap<>();

    private Vitals() {}

    public static Map<Gauge, Double> of(BenchStack stack, Jedis redis, int users) {
        Vitals vitals = new Vitals();
        stack.applications().forEach(vitals::readService);
        vitals.readRedis(redis, users);
        for (Service service : List.of(Service.POST_SERVICE, Service.FOLLOW_SERVICE)) {
            vitals.readDatabase(service.database().orElseThrow(), new JdbcTemplate(stack.databaseOf(service)));
        }
        return vitals.values;
    }

    /** Beyond what an empty server takes. */
    public static double bytesIn(Jedis redis) {
        String info = redis.info("memory");
        return field(info, "used_memory") - field(info, "used_memory_startup");
    }

    /** Sums up a class histogram, without the fillers that a collector leaves in place of dead objects. */
    static long liveBytesIn(String histogram) {
        return histogram
                .lines()
                .map(line -> line.strip().split("\\s+", -1))
                .filter(columns -> columns.length > 3 && columns[0].matches("\\d+:"))
                .filter(columns -> !columns[3].contains("jdk.internal.vm.Filler"))
                .mapToLong(columns -> Long.parseLong(columns[2]))
                .sum();
    }

    /** In bytes, after a collection. */
    @API(status = INTERNAL)
    public static long liveHeapOf(Watched service) {
        long heap = liveBytesIn(service.jcmd("GC.class_histogram").run());
        if (heap == 0) {
            throw new BenchException("The heap of " + service.name() + " cannot be read.");
        }
        return heap;
    }

    private void readService(Watched service) {
        String name = service.name();
        long heap = liveHeapOf(service);
        double perPost = name.equals(Service.FEED_SERVICE.module()) ? HEAP_PER_POST : 0;
        put(new Gauge(name + ": live heap, bytes", 4 * MEGABYTE, perPost), heap);
        put(new Gauge(name + ": platform threads", 16, 0), entriesIn(service, "task"));
        put(new Gauge(name + ": open files and connections", 32, 0), entriesIn(service, "fd"));
    }

    /** Readers who scroll keep finding old posts, and their authors, that are not cached yet. */
    private void readRedis(Jedis redis, int users) {
        values.put(new Gauge("Redis: bytes", 8 * MEGABYTE, 1_000), bytesIn(redis));
        put(new Gauge("Redis: connections", 8, 0), redis.clientList().lines().count());
        put(new Gauge("Redis: keys that never expire", 0, 0), immortalKeysIn(redis.info("keyspace")));
        keysByKind(redis).forEach((kind, count) -> {
            String name = "Redis: keys of the kind " + kind;
            put(
                    switch (kind) {
                        case "post" -> new Gauge(name, users, 1.1);
                        case "reads", "writes", "deepening" -> new Gauge(name, users, 0);
                        case "profile" -> new Gauge(name, users / 10.0, 0);
                        default -> new Gauge(name, 200, 0);
                    },
                    count);
        });
    }

    /** The rows of {@code last_reads} are not judged. The user is their key, and the crowd adds them only slowly. */
    private void readDatabase(String database, JdbcTemplate sql) {
        put(
                new Gauge("Postgres: connections to " + database, 5, 0),
                numberFrom(
                        sql,
                        "select count(*) from pg_stat_activity where datname = current_database()"
                                + " and backend_type = 'client backend' and pid <> pg_backend_pid()"));
        String tables = "select quote_ident(tablename) from pg_tables where schemaname = 'public'";
        for (String table : sql.queryForList(tables, String.class)) {
            long rows = numberFrom(sql, "select count(*) from " + table);
            if (rows > 0 || "outbox".equals(table)) {
                String name = "Table %s.%s: ".formatted(database, table);
                boolean hasEachPost = "posts".equals(table) || "idempotency_keys".equals(table);
                if (!"last_reads".equals(table)) {
                    put(new Gauge(name + "rows", 200, hasEachPost ? 1.05 : 0), rows);
                }
                put(
                        new Gauge(name + "bytes", 4 * MEGABYTE, hasEachPost ? 1_000 : 0),
                        numberFrom(sql, "select pg_total_relation_size('" + table + "')"));
            }
        }
    }

    private void put(Gauge gauge, long value) {
        values.put(gauge, (double) value);
    }

    private static long immortalKeysIn(String keyspace) {
        return Pattern.compile("keys=(\\d+),expires=(\\d+)")
                .matcher(keyspace)
                .results()
                .mapToLong(counts -> Long.parseLong(counts.group(1)) - Long.parseLong(counts.group(2)))
                .sum();
    }

    private static Map<String, Long> keysByKind(Jedis redis) {
        Map<String, Long> counts = new HashMap<>();
        String cursor = ScanParams.SCAN_POINTER_START;
        do {
            ScanResult<String> some = redis.scan(cursor, new ScanParams().count(KEYS_A_SCAN));
            some.getResult().forEach(key -> counts.merge(key.split(":", 2)[0], 1L, Long::sum));
            cursor = some.getCursor();
        } while (!cursor.equals(ScanParams.SCAN_POINTER_START));
        return counts;
    }

    private static long numberFrom(JdbcTemplate sql, String query) {
        return requireNonNull(sql.queryForObject(query, Long.class));
    }

    private static long entriesIn(Watched process, String folder) {
        try (Stream<Path> entries = Files.list(Path.of("/proc", Long.toString(process.pid()), folder))) {
            return entries.count();
        } catch (IOException e) {
            throw new BenchException(process.name() + " has ended.", e);
        }
    }

    private static double field(String info, String name) {
        return info.lines()
                .filter(line -> line.startsWith(name + ":"))
                .map(line -> Double.valueOf(line.substring(name.length() + 1)))
                .findFirst()
                .orElseThrow(() -> new BenchException("This Redis does not report " + name + "."));
    }
}
