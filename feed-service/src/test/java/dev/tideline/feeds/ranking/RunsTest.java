package dev.tideline.feeds.ranking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.UserId;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunsTest {
    private record Entry(int rank, UserId author) {}

    @Property(seed = "1")
    void nothingIsLostAndALongRunComesOnlyAtTheEndWhenNoOrderCouldAvoidIt(
            @ForAll @Size(min = 1, max = 30) List<@IntRange(min = 1, max = 3) Integer> authors) {
        List<Entry> best = IntStream.range(0, authors.size())
                .mapToObj(rank -> new Entry(rank, new UserId(authors.get(rank))))
                .toList();

        List<Entry> ordered = Runs.breakUp(best, Entry::author);

        assertThat(ordered).containsExactlyInAnyOrderElementsOf(best).startsWith(best.get(0));
        for (int i = Runs.LONGEST; i < ordered.size(); i++) {
            UserId author = ordered.get(i).author();
            if (ordered.subList(i - Runs.LONGEST, i).stream()
                    .allMatch(entry -> entry.author().equals(author))) {
                long others = best.stream()
                        .skip(1)
                        .filter(entry -> !entry.author().equals(author))
                        .count();
                assertThat(ordered.subList(i, ordered.size()))
                        .allMatch(entry -> entry.author().equals(author));
                assertThat(Collections.frequency(authors, (int) author.value()))
                        .isGreaterThan((int) (Runs.LONGEST * (others + 1)));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"abcabc, abcabc", "aaabbb, aababb", "bcbaaaaaa, baacaabaa", "aaaa, aaaa"})
    void theOrderChangesOnlyToPartARun(String best, String expected) {
        List<Integer> ordered = Runs.breakUp(best.chars().boxed().toList(), letter -> new UserId(letter));

        assertThat(ordered).isEqualTo(expected.chars().boxed().toList());
    }
}
