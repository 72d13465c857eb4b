package dev.tideline.posts.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.events.Lane;
import dev.tideline.common.ids.ImportedIds;
import dev.tideline.posts.testing.TransferTest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class ImportedOrderIT extends TransferTest {
    @Test
    void postsOfAnyAgeStandInTheOrderOfTheirTimesHoweverTheyCame() {
        List<String> times = List.of(
                "0001-01-01T00:00:00.000Z",
                "1582-10-10T00:00:00.001Z",
                "1969-12-31T23:59:59.999Z",
                "1970-01-01T00:00:00.000Z",
                "2009-12-31T23:59:59.999Z",
                "2010-01-01T00:00:00.000Z",
                "2010-01-01T23:59:59.999Z",
                "2010-01-02T00:00:00.000Z",
                "2015-01-01T00:00:00.000001Z",
                "2015-01-01T00:00:00.000002Z");
        List<String> shuffled = new ArrayList<>(times);
        Collections.shuffle(shuffled, new Random(1));

        shuffled.forEach(time -> load(row(time, time)));

        assertThat(oldestFirst()).isEqualTo(times);
        assertThat(postsBy(author)).hasSameSizeAs(times);
        assertThat(times)
                .allSatisfy(time ->
                        assertThat(find(time).get("created_at").stringValue()).isEqualTo(time.substring(0, 23) + "Z"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2018-08-08T08:08:08.008Z", "2005-05-05T05:05:05.005Z"})
    void tenThousandPostsOfOneMomentKeepItAndTheirOrderAcrossBatchesAndRuns(String time) {
        List<ObjectNode> rows =
                IntStream.range(0, 10_000).mapToObj(i -> row(i, time)).toList();

        load(rows.subList(0, 100));
        load(rows.subList(0, 5_000));
        load(rows.subList(5_000, 10_000));
        load(row(10_000, Instant.parse(time).plusMillis(1).toString()));

        assertThat(oldestFirst())
                .isEqualTo(IntStream.rangeClosed(0, 10_000)
                        .mapToObj(Integer::toString)
                        .toList());
        assertThat(database.number(
                        "select count(*) from posts where author_id = ? and created_at = ?::timestamptz",
                        author.id(),
                        time))
                .isEqualTo(10_000);
        assertThat(eventsOf(author, Lane.IMPORTS))
                .map(event -> event.get("posts").size())
                .allMatch(size -> size <= 1_000)
                .hasSize(12);
    }

    @Test
    void anIdIsNeverGivenAgainAndNoLiveProcessCanLeaseIt() {
        String time = "2016-06-06T06:06:06Z";
        long first = ImportedIds.firstAt(Instant.parse(time)).value();
        database.run(
                "insert into posts (id, author_id, text, created_at, visible_at) values (?, ?, 'From before', now(), now())",
                first,
                reader.id());
        load(row("a", time).put("author", reader.handle()));
        erase(reader);

        load(row("a", time));

        assertThat(postsBy(author)).containsExactly(first + 2);
        assertThat(database.number(
                        "select count(*) from id_workers where (worker << 12) & ? = ? and leased_until < 'infinity'",
                        ImportedIds.MARK,
                        ImportedIds.MARK))
                .isZero();
    }
}
