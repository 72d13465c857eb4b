package dev.tideline.common.ids;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.tideline.common.testing.Databases;
import dev.tideline.common.testing.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class SnowflakesIT {
    @AutoClose
    private final HikariDataSource database = Databases.migrated();

    private final JdbcClient jdbc = JdbcClient.create(database);
    private final ManualClock clock = new ManualClock();

    @Test
    void anIdTellsTheTimeOfItsIssue() {
        assertThat(Snowflakes.timeOf(new PostId(replica().next()))).isEqualTo(clock.instant());
        assertThat(Snowflakes.timeOf(new PostId(1000L << 22))).isEqualTo("2010-01-01T00:00:01Z");
    }

    @Test
    void idsKeepRisingWhenTheClockStepsBack() {
        Snowflakes snowflakes = replica();
        List<Long> ids = new ArrayList<>(take(snowflakes));
        clock.move(Duration.ofSeconds(5));
        ids.addAll(take(snowflakes));
        clock.move(Duration.ofSeconds(-5));
        ids.addAll(take(snowflakes));

        assertThat(ids).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void anIdIsNoOlderThanTheDatabaseAsksEvenIfThisClockIsBehind() {
        Instant databaseTime = clock.instant().plusSeconds(90);

        PostId id = new PostId(replica().nextNotBefore(databaseTime));

        assertThat(id).isGreaterThan(Snowflakes.justBefore(databaseTime));
    }

    @Test
    void replicasWithTheSameSettingsAndClockShareNoId() {
        assertThat(Stream.of(replica(), replica()).flatMap(replica -> take(replica).stream()))
                .doesNotHaveDuplicates();
    }

    @Test
    void aReplicaThatHasLostItsLeaseSharesNoIdWithTheNextHolder() {
        jdbc.sql("update id_workers set leased_until = 'infinity' where worker > 0")
                .update();
        Snowflakes loser = replica();
        jdbc.sql("update id_workers set leased_until = '-infinity' where worker = 0")
                .update();
        Snowflakes heir = replica();
        jdbc.sql("update id_workers set leased_until = '-infinity' where worker = 1")
                .update();

        List<Long> ids = new ArrayList<>();
        for (int step = 0; step < 8; step++) {
            ids.addAll(take(loser));
            ids.addAll(take(heir));
            clock.move(Duration.ofSeconds(10));
        }

        assertThat(ids).doesNotHaveDuplicates();
        assertThat(worker(heir.next())).isZero();
        assertThat(worker(loser.next())).isOne();
    }

    private Snowflakes replica() {
        return new Snowflakes(new WorkerLeases(jdbc), clock);
    }

    /** More than fit in one millisecond. */
    private static List<Long> take(Snowflakes snowflakes) {
        return Stream.generate(snowflakes::next).limit(5_000).toList();
    }

    private static long worker(long id) {
        return (id >> 12) & 1023;
    }
}
