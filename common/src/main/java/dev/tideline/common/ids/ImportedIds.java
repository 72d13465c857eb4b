package dev.tideline.common.ids;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.List;
import org.apiguardian.api.API;

/**
 * Gives an imported post an ID that is made from its original time. It is the same in every run, and cannot be that of
 * a live post.
 *
 * <p>post-service's database leases the worker numbers from 960 on to imports, for good. That makes 262,144 IDs a
 * millisecond, of which each microsecond starts 128 further on. All dates before 2 January 2010 share the IDs of the day
 * before it, so they lie closer together. Posts that outnumber the IDs of their time go on into those that follow.
 */
@API(status = INTERNAL)
public final class ImportedIds {
    /** The bits that those worker numbers have in common. No live post is given an ID with all of them. */
    public static final long MARK = 960L << 12;

    public static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");

    private static final Instant TWENTIETH_CENTURY = Instant.parse("1900-01-01T00:00:00Z");
    private static final Instant FIRST_REAL_TIME = Instant.parse("2010-01-02T00:00:00Z");
    private static final PostId LAST_SQUEEZED = Snowflakes.justBefore(FIRST_REAL_TIME);
    private static final long IDS_A_MICROSECOND = 128;

    private record Era(Instant start, Instant end, long idsASecond) {
        long idsUpTo(Instant time) {
            long millis = Math.min(time.toEpochMilli(), end.toEpochMilli()) - start.toEpochMilli();
            return Math.max(millis, 0) * idsASecond / 1_000;
        }
    }

    /** Stored IDs follow from these, so they never change. */
    private static final List<Era> ERAS = List.of(
            new Era(EARLIEST, TWENTIETH_CENTURY, 250),
            new Era(TWENTIETH_CENTURY, Instant.EPOCH, 8_000),
            new Era(Instant.EPOCH, FIRST_REAL_TIME, 256_000));

    private ImportedIds() {}

    /** The lowest ID for a post of that time. A later time never has a lower one. */
    public static PostId firstAt(Instant time) {
        if (time.isBefore(FIRST_REAL_TIME)) {
            return new PostId(
                    1 + ERAS.stream().mapToLong(era -> era.idsUpTo(time)).sum());
        }
        long micros = time.get(ChronoField.MICRO_OF_SECOND) % 1_000;
        return new PostId(Snowflakes.justBefore(time).justAbove().value() + MARK + micros * IDS_A_MICROSECOND);
    }

    /** The next ID that an import may use. */
    public static PostId after(PostId id) {
        PostId next = id.justAbove();
        return next.isAbove(LAST_SQUEEZED) ? new PostId(next.value() | MARK) : next;
    }
}
