package dev.tideline.feeds.merge;

import dev.tideline.common.background.Batcher;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.SplittableRandom;
import org.springframework.stereotype.Component;

/**
 * Tells follow-service of each reader's first read of a day. If Redis loses everything, those notes say whose feeds to
 * rebuild first.
 */
@Component
class ReadNotes implements AutoCloseable {
    private static final long MINUTES_A_DAY = Duration.ofDays(1).toMinutes();

    private final Batcher<UserId> readers;

    ReadNotes(PeopleApi people) {
        readers = Batcher.every(Duration.ofSeconds(1), "read-notes", batch -> people.noteReads(Set.copyOf(batch)));
    }

    /** Each reader's day begins at a minute of her own, or all who are online at midnight would be noted at once. */
    static boolean isFirstOfHerDay(UserId reader, Instant lastRead, Instant now) {
        Duration shift = Duration.ofMinutes(new SplittableRandom(reader.value()).nextLong(MINUTES_A_DAY));
        return lastRead.plus(shift).isBefore(now.plus(shift).truncatedTo(ChronoUnit.DAYS));
    }

    void add(UserId reader) {
        readers.add(reader);
    }

    @Override
    public void close() {
        readers.close();
    }
}
