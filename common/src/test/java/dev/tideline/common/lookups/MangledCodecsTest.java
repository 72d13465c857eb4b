package dev.tideline.common.lookups;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.cache.Codec;
import dev.tideline.common.cache.Packer;
import dev.tideline.common.cache.RecordCodec;
import dev.tideline.common.cache.Unpacker;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Profile;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Image;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.StoredKind;
import dev.tideline.mangling.Mangled;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What a codec accepts, it writes back as the same bytes: it has repaired and guessed nothing. */
class MangledCodecsTest {
    private static final String TEXT = "Zoë 👨‍👩‍👧‍👦 \uFFFD 東京";

    @Test
    void aPostIsRefusedOrReadAsItStands() {
        Instant time = Instant.parse("2026-01-02T03:04:05.678Z");
        List<Image> images = List.of(new Image("https://example.org/a.png", "image/png", 800, null, TEXT));
        StoredKind kind = new StoredKind("poll", "{\"a\":1}");

        check(new PostCodec(), new Post(new PostId(5), new UserId(7), TEXT, null, time, time, time, images, kind));
    }

    @Test
    void aProfileIsRefusedOrReadAsItStands() {
        check(new RecordCodec<>(Profile.class), new Profile(new UserId(7), "zoe", TEXT, null));
    }

    @Test
    void aViewerIsRefusedOrReadAsSheStandsWithHerSetsInOrder() {
        Set<UserId> users = Set.of(new UserId(3), new UserId(400), new UserId(1L << 60));
        Set<PostId> posts = Set.of(new PostId(5), new PostId(6));

        check(
                new RecordCodec<>(Viewer.class),
                new Viewer(new Identity("abc"), new UserId(1), 2, users, users, users, Set.of(), posts));
    }

    private static <V> void check(Codec<V> codec, V value) {
        Mangled.check(
                written(codec, value),
                bytes -> read(codec, bytes),
                (bytes, read) -> assertThat(bytes).startsWith(written(codec, read)));
    }

    private static <V> Optional<V> read(Codec<V> codec, byte[] bytes) {
        try {
            return Optional.of(codec.read(new Unpacker(bytes, 0)));
        } catch (RuntimeException refusal) {
            return Optional.empty();
        }
    }

    private static <V> byte[] written(Codec<V> codec, V value) {
        Packer out = new Packer();
        codec.write(value, out);
        return out.toBytes();
    }
}
