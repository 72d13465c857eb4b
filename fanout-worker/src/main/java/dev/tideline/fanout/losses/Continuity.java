package dev.tideline.fanout.losses;

import static java.util.Objects.requireNonNull;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.bytes.Checksums;
import dev.tideline.common.cache.Packer;
import dev.tideline.common.cache.Unpacker;
import dev.tideline.common.events.Lane;
import dev.tideline.common.events.LaneState;
import dev.tideline.common.events.Offsets;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * The record of how far each lane had come when it was last seen. {@link Losses} compares Kafka with it to find lost
 * events. However old it is, it stays true.
 */
@API(status = INTERNAL)
public final class Continuity {
    /** Those whose events keep something cached right. The pass for online readers is repeated for everybody. */
    static final Set<Lane> LANES =
            Set.of(Lane.INVALIDATIONS, Lane.POSTS, Lane.CHUNKS, Lane.FEED_WORK, Lane.IMPORTS, Lane.IMPORT_CHUNKS);

    private static final int FORMAT = 1;

    private final long generation;

    private final Map<Lane, Trail> trails;

    private Continuity(long generation, Map<Lane, Trail> trails) {
        this.generation = generation;

        this.trails = trails;
    }

    /** For when there is no record. */
    static Continuity startingAt(Map<Lane, LaneState> now, long generation) {
        Map<Lane, Trail> trails = new EnumMap<>(Lane.class);
        now.forEach((lane, state) -> trails.put(lane, Trail.startingAt(state)));
        return new Continuity(generation, trails);
    }

    /** Whether no event has been written or handled between the two. */
    public boolean isAsFarAs(@Nullable Continuity other) {
        return other != null && Arrays.equals(toBytes(), other.toBytes());
    }

    Map<Lane, Gap> gapsTo(Map<Lane, LaneState> now) {
        Map<Lane, Gap> gaps = new EnumMap<>(Lane.class);
        now.forEach((lane, state) -> trail(lane).gapTo(state).ifPresent(gap -> gaps.put(lane, gap)));
        return gaps;
    }

    /** If there are gaps, the generation must have begun after Kafka said this. */
    Continuity movedTo(Map<Lane, LaneState> now, long generation) {
        Map<Lane, Gap> gaps = gapsTo(now);
        Map<Lane, Trail> moved = new EnumMap<>(Lane.class);
        now.forEach((lane, state) -> moved.put(
                lane,
                gaps.containsKey(lane) ? Trail.startingAt(state) : trail(lane).movedTo(state)));
        return new Continuity(generation, moved);
    }

    /** The one that began at the last gap. Offsets of another generation cannot be compared with these. */
    public long generation() {
        return generation;
    }

    public Offsets written(Lane lane) {
        return trail(lane).offsets(lane, Place::end);
    }

    /** Every event before these offsets is handled, or is not needed in this generation. */
    public Offsets passed(Lane lane) {
        return trail(lane).offsets(lane, Place::passed);
    }

    private Trail trail(Lane lane) {
        return requireNonNull(trails.get(lane));
    }

    byte[] toBytes() {
        Packer out = new Packer().count(FORMAT).number(generation).count(trails.size());
        trails.forEach((lane, trail) -> trail.pack(out.text(lane.name())));
        return Checksums.append(out.toBytes());
    }

    /** Empty if it is damaged, or is about other lanes. */
    static Optional<Continuity> read(byte[] stored) {
        return Checksums.verify(stored)
                .flatMap(bytes -> Unpacker.readAll(bytes, Continuity::unpack))
                .filter(record -> record.trails.keySet().equals(LANES));
    }

    private static Optional<Continuity> unpack(Unpacker in) {
        if (in.count() != FORMAT) {
            return Optional.empty();
        }
        long generation = in.number();

        Map<Lane, Trail> trails = new EnumMap<>(Lane.class);
        for (int left = in.count(); left > 0; left--) {
            trails.put(Lane.valueOf(in.text()), Trail.unpack(in));
        }
        return Optional.of(new Continuity(generation, trails));
    }
}
