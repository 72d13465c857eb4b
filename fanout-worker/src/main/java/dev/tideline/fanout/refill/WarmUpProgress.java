package dev.tideline.fanout.refill;

import dev.tideline.common.cache.Packer;
import dev.tideline.common.cache.Unpacker;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** How far the warm-up of one life of Redis has come: all readers down to this one are done. */
record WarmUpProgress(int mark, PeopleApi.RecentReader last) {

    static WarmUpProgress at(int mark, Instant readAt) {
        return new WarmUpProgress(mark, new PeopleApi.RecentReader(new UserId(Long.MAX_VALUE), readAt));
    }

    static WarmUpProgress done(int mark) {
        return at(mark, Instant.EPOCH);
    }

    /** Empty for what another life of Redis has left behind, and for a place that cannot be asked for. */
    static Optional<WarmUpProgress> read(int mark, byte[] stored) {
        return Unpacker.readAll(stored, in -> {
            boolean isOfThisLife = in.integer() == mark;
            UserId reader = new UserId(in.number());
            Instant readAt = Instant.EPOCH.plus(in.number(), ChronoUnit.MICROS);
            return isOfThisLife && reader.value() >= 0 && PeopleApi.RecentReader.isInRange(readAt)
                    ? Optional.of(new WarmUpProgress(mark, new PeopleApi.RecentReader(reader, readAt)))
                    : Optional.empty();
        });
    }

    byte[] toBytes() {
        return new Packer()
                .integer(mark)
                .number(last.id().value())
                .number(TimeUnit.MICROSECONDS.convert(Duration.between(Instant.EPOCH, last.readAt())))
                .toBytes();
    }
}
