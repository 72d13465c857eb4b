package dev.tideline.common.posts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.PostId;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class SliceTest {
    @Property(seed = "1")
    void aMergeHasEveryPostAboveItsFloorAndStopsAtTheHighestFloor(
            @ForAll @Size(min = 1, max = 4) List<@Size(max = 12) Set<@LongRange(min = 1, max = 40) Long>> sources,
            @ForAll @IntRange(min = 1, max = 8) int cap,
            @ForAll @LongRange(min = 2, max = 45) long before) {
        List<Slice> cached = sources.stream()
                .map(posts -> new Slice(newestFirst(posts.stream()), PostId.OLDEST)
                        .newest(cap)
                        .below(new PostId(before)))
                .toList();

        Slice merged = Slice.merge(cached);

        long floor = merged.floor().value();
        assertThat(merged.ids())
                .isEqualTo(newestFirst(sources.stream().flatMap(Set::stream).filter(id -> floor < id && id < before)));
        assertThat(cached).extracting(Slice::floor).contains(merged.floor());
    }

    @Test
    void theEndOfACachedListIsNotTheEndOfItsPosts() {
        Slice capped = new Slice(newestFirst(Stream.of(90L, 80L)), new PostId(70));
        Slice whole = new Slice(newestFirst(Stream.of(85L, 10L)), PostId.OLDEST);

        assertThat(Slice.merge(List.of(capped, whole)))
                .isEqualTo(new Slice(newestFirst(Stream.of(90L, 85L, 80L)), new PostId(70)));
    }

    private static List<PostId> newestFirst(Stream<Long> ids) {
        return ids.distinct().sorted(Comparator.reverseOrder()).map(PostId::new).toList();
    }
}
