package dev.tideline.common.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.PostCodec;
import dev.tideline.common.posts.Post;
import dev.tideline.mangling.Mangled;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MangledEntriesTest {
    private static final int MARK = 77;
    private static final int TOKEN_END = 13;

    record Authors(Set<UserId> ids) {}

    @Test
    void aPackedEntryIsAMissOrReadAsItStands() {
        Entries<Post> entries = new Entries<>(new PostCodec(), 1);
        Post post =
                new Post(new PostId(5), new UserId(7), "Zoë 🌊", "https://example.org", Instant.EPOCH, Instant.EPOCH);

        Mangled.check(
                entries.value(MARK, hit(post)),
                bytes -> read(entries, bytes),
                (bytes, hit) -> assertThat(afterToken(entries.value(MARK, hit))).isEqualTo(afterToken(bytes)));
    }

    @Test
    void aJsonEntryIsAMissOrAValueThatCanBeStoredAgain() {
        Entries<Authors> entries = new Entries<>(Codec.json(Authors.class), 1);

        Mangled.check(
                entries.value(MARK, hit(new Authors(Set.of(new UserId(2247891234567890945L))))),
                bytes -> read(entries, bytes),
                (bytes, hit) ->
                        assertThat(read(entries, entries.value(MARK, hit))).contains(hit));
    }

    private static <V> Entry.Hit<V> hit(V value) {
        return new Entry.Hit<>(value, Instant.parse("2030-01-01T00:00:00Z").toEpochMilli(), 3);
    }

    private static <V> Optional<Entry.Hit<V>> read(Entries<V> entries, byte[] bytes) {
        return entries.read(MARK, bytes) instanceof Entry.Hit<V> hit ? Optional.of(hit) : Optional.empty();
    }

    private static byte[] afterToken(byte[] entry) {
        return Arrays.copyOfRange(entry, TOKEN_END, entry.length);
    }
}
