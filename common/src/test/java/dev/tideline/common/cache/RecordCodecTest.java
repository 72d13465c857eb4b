package dev.tideline.common.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.common.ids.PostId;
import dev.tideline.mangling.Mangled;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RecordCodecTest {
    record Inner(String name, @Nullable Boolean isSet) {}

    record Everything(
            int small,
            long large,
            boolean flag,
            @Nullable Integer maybe,
            @Nullable Instant time,
            @Nullable Inner inner,
            List<Inner> list,
            Set<PostId> ids) {}

    record Note(@Nullable String text) {}

    record SameNote(@Nullable String text) {}

    record Longer(@Nullable String text, @Nullable String link) {}

    record Renamed(@Nullable String link) {}

    record Required(String text) {}

    record Notes(List<Note> notes) {}

    record OtherNotes(List<Renamed> notes) {}

    record Unknown(double share) {}

    private static final Everything FULL = new Everything(
            -1,
            Long.MIN_VALUE,
            true,
            Integer.MAX_VALUE,
            Instant.EPOCH,
            new Inner("Zoë", false),
            List.of(new Inner("", null), new Inner("b", true)),
            Set.of(new PostId(9), new PostId(2)));

    @Test
    void aRecordComesBackAsItWas() {
        Everything empty = new Everything(0, 0, false, null, null, null, List.of(), Set.of());

        assertThat(read(Everything.class, written(Everything.class, FULL))).contains(FULL);
        assertThat(read(Everything.class, written(Everything.class, empty))).contains(empty);
    }

    @Test
    void mangledBytesAreRefusedOrReadAsTheyStand() {
        Mangled.check(
                written(Everything.class, FULL),
                bytes -> read(Everything.class, bytes),
                (bytes, value) -> assertThat(written(Everything.class, value)).isEqualTo(bytes));
    }

    @Test
    void whatAVersionWithOtherFieldsWroteIsRefused() {
        byte[] note = written(Note.class, new Note("a"));

        assertThat(read(SameNote.class, note)).contains(new SameNote("a"));
        assertThat(read(Longer.class, note)).isEmpty();
        assertThat(read(Renamed.class, note)).isEmpty();
        assertThat(read(Note.class, written(Longer.class, new Longer("a", null))))
                .isEmpty();
        assertThat(read(Note.class, written(Required.class, new Required("\0"))))
                .isEmpty();
        assertThat(read(OtherNotes.class, written(Notes.class, new Notes(List.of()))))
                .isEmpty();
    }

    @Test
    void aTypeThatCannotBePackedIsRefusedAtOnce() {
        assertThatThrownBy(() -> new RecordCodec<>(Unknown.class)).hasMessageContaining("Double");
    }

    private static <R> byte[] written(Class<R> type, R value) {
        Packer out = new Packer();
        new RecordCodec<>(type).write(value, out);
        return out.toBytes();
    }

    private static <R> Optional<R> read(Class<R> type, byte[] bytes) {
        Codec<R> codec = new RecordCodec<>(type);
        return Unpacker.readAll(bytes, in -> Optional.of(codec.read(in)));
    }
}
