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
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.WithNull;
import org.jspecify.annotations.Nullable;

class CodecsTest {
    @Property(seed = "1", tries = 300)
    void aPostComesBackAsItWas(
            @ForAll long id,
            @ForAll @WithNull @Nullable String text,
            @ForAll @WithNull @IntRange(min = 1, max = 100_000) @Nullable Integer width,
            @ForAll boolean isPlain) {
        Instant time = Instant.parse("2026-01-02T03:04:05.678Z");
        Post post = isPlain
                ? new Post(new PostId(id), new UserId(7), text, null, time, time)
                : new Post(
                        new PostId(id),
                        new UserId(7),
                        "👨‍👩‍👧‍👦",
                        text,
                        time,
                        time.plusSeconds(600),
                        time.plusMillis(1),
                        List.of(new Image("https://example.org/a.png", "image/png", width, 1, text)),
                        new StoredKind("poll", "{\"a\":1}"));

        assertThat(throughBytes(new PostCodec(), post)).isEqualTo(post);
    }

    @Property(seed = "1", tries = 300)
    void aViewerAndAProfileComeBackAsTheyWere(
            @ForAll @Size(max = 300) Set<Long> ids, @ForAll long other, @ForAll @WithNull @Nullable String name) {
        Set<UserId> followees = ids.stream().map(UserId::new).collect(Collectors.toSet());
        Viewer viewer = new Viewer(
                new Identity("abc"),
                new UserId(1),
                2,
                followees,
                Set.of(new UserId(3)),
                Set.of(),
                Set.of(new UserId(4)),
                Set.of(new PostId(5)));
        Profile profile = new Profile(new UserId(other), "handle", name, "https://example.org/a.png");

        Viewer read = throughBytes(new RecordCodec<>(Viewer.class), viewer);

        assertThat(read).isEqualTo(viewer);
        assertThat(read.followees().contains(new UserId(other))).isEqualTo(ids.contains(other));
        assertThat(throughBytes(new RecordCodec<>(Profile.class), profile)).isEqualTo(profile);
    }

    private static <V> V throughBytes(Codec<V> codec, V value) {
        Packer out = new Packer();
        codec.write(value, out);
        return codec.read(new Unpacker(out.toBytes(), 0));
    }
}
