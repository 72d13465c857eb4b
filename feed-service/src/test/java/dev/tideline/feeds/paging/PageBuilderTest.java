package dev.tideline.feeds.paging;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.hydration.ShownPost;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.ReadyPost;
import dev.tideline.common.lookups.ReadyProfile;
import dev.tideline.common.people.Profile;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.Slice;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageBuilderTest {
    private static final Profile AUTHOR = new Profile(new UserId(1), "author", null, null);

    @Property(seed = "1")
    void aPageIsTheStartOfWhatMatchesAndHasANextExactlyWhenMoreDoes(
            @ForAll @Size(max = 40) Set<@LongRange(min = 1, max = 60) Long> candidates,
            @ForAll @Size(max = 40) Set<@LongRange(min = 1, max = 60) Long> filtered,
            @ForAll @LongRange(max = 70) long before,
            @ForAll @LongRange(max = 30) long after,
            @ForAll @IntRange(min = 1, max = 10) int limit) {
        List<Long> matching = candidates.stream()
                .filter(id -> after < id && id < before && !filtered.contains(id))
                .sorted(Comparator.reverseOrder())
                .toList();

        Page page = read(
                candidates,
                id -> !filtered.contains(id),
                new PageRequest(new PostId(before), new PostId(after), limit));

        assertThat(ids(page)).isEqualTo(matching.stream().limit(limit).toList());
        assertThat(page.next()).isEqualTo(matching.size() > limit ? new PostId(matching.get(limit - 1)) : null);
    }

    @Test
    void fiveThousandInARowAreSkipped() {
        Page page = read(upTo(5_001), id -> id == 1, new PageRequest(PostId.NEWEST, PostId.OLDEST, 20));

        assertThat(ids(page)).containsExactly(1L);
        assertThat(page.next()).isNull();
    }

    @Test
    void afterMoreThePageEndsAndTheNextGoesOn() {
        Page first = read(upTo(5_002), id -> id == 1, new PageRequest(PostId.NEWEST, PostId.OLDEST, 20));
        Page second =
                read(upTo(5_002), id -> id == 1, new PageRequest(requireNonNull(first.next()), PostId.OLDEST, 20));

        assertThat(ids(first)).isEmpty();
        assertThat(ids(second)).containsExactly(1L);
    }

    @ParameterizedTest
    @CsvSource({"100, 0, 50, 50", "100, 60, 50, 60", "40, 0, 50, 39", "0, 0, 50, 0"})
    void newerIsWhatIsDeliveredWithinTheRangeAskedFor(long before, long after, long delivered, long newer) {
        PageBuilder page = new PageBuilder(new PageRequest(new PostId(before), new PostId(after), 20));

        assertThat(page.build(new PostId(delivered)).newer()).isEqualTo(new PostId(newer));
    }

    private static Page read(Set<Long> candidates, Predicate<Long> isVisible, PageRequest request) {
        Slice all = new Slice(
                candidates.stream()
                        .sorted(Comparator.reverseOrder())
                        .map(PostId::new)
                        .toList(),
                PostId.OLDEST);
        PageBuilder page = new PageBuilder(request);
        while (page.needsMore()) {
            Slice next = all.below(page.cursor()).above(request.after()).newest(page.batch());
            page.add(
                    next,
                    next.ids().stream()
                            .filter(id -> isVisible.test(id.value()))
                            .collect(Collectors.toMap(id -> id, PageBuilderTest::shown)));
        }
        return page.build(request.after());
    }

    private static ShownPost shown(PostId id) {
        Post post = new Post(id, AUTHOR.id(), "text", null, Instant.EPOCH, Instant.EPOCH);
        return new ShownPost(new ReadyPost(post), new ReadyProfile(AUTHOR), Optional.empty(), false);
    }

    private static Set<Long> upTo(long newest) {
        return LongStream.rangeClosed(1, newest).boxed().collect(Collectors.toSet());
    }

    private static List<Long> ids(Page page) {
        return page.posts().stream().map(shown -> shown.post().id().value()).toList();
    }
}
