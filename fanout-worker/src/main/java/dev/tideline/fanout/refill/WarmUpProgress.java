package dev.tideline.fanout.refill;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** How far the warm-up of one life of Redis has come: all readers down to this one are done. */
record WarmUpProgress(int mark, PeopleApi.RecentReader last) {
    private static final int BYTES = Integer.BYTES + Long.BYTES + Long.BYTES;

    static WarmUpProgress at(int mark, Instant readAt) {
        return new WarmUpProgress(mark, new PeopleApi.RecentReader(new UserId(Long.MAX_VALUE), readAt));
    }

    static WarmUpProgress done(int mark) {
        return at(mark, Instant.EPOCH);
    }

    /** Empty for what another life of Redis has left behind, and for a place that cannot be asked for. */
    static Optional<WarmUpProgress> read(int mark, byte[] stored) {
        ByteBuffer bytes = ByteBuffer.wrap(stored);
        if (stored.length != BYTES || bytes.getInt() != mark) {
            return Optional.empty();
        }
        UserId reader = new UserId(bytes.getLong());
        Instant readAt = Instant.EPOCH.plus(bytes.getLong(), ChronoUnit.MICROS);
        return reader.value() >= 0 && PeopleApi.RecentReader.isInRange(readAt)
                ? Optional.of(new WarmUpProgress(mark, new PeopleApi.RecentReader(reader, readAt)))
                : Optional.empty();
    }

    byte[] toBytes() {
        return ByteBuffer.allocate(BYTES)
                .putInt(mark)
                .putLong(last.id().value())
                .putLong(TimeUnit.MICROSECONDS.convert(Duration.between(Instant.EPOCH, last.readAt())))
                .array();
    }
}
