package dev.tideline.mangling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Feeds a decoder damaged copies of good bytes. The seed is fixed, and a failure shows the bytes. */
public final class Mangled {
    private static final int COPIES = 2_000;
    private static final long MOST_ALLOCATED = 8 << 20;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Huge and padded counts, broken UTF-8, byte-order marks, and pieces of JSON. */
    private static final List<byte[]> AWKWARD = Stream.concat(
                    Stream.of(
                                    "ffffffff07",
                                    "ffffff7f",
                                    "8180808010",
                                    "8000",
                                    "00",
                                    "000000",
                                    "c080",
                                    "eda080",
                                    "efbbbf",
                                    "fffe")
                            .map(HexFormat.of()::parseHex),
                    Stream.of(
                                    "null",
                                    "\"",
                                    "\"\"",
                                    "{}",
                                    "[]",
                                    ",",
                                    "-",
                                    "1e999",
                                    "9".repeat(30),
                                    "\\ud83d",
                                    "[".repeat(2_000))
                            .map(text -> text.getBytes(UTF_8)))
            .toList();

    private Mangled() {}

    /**
     * Fails if the decoder throws, or allocates far more than the bytes could hold.
     *
     * @param decoder gives nothing for bytes that it refuses
     * @param check what must hold of the bytes that it accepts, and of what it makes of them
     */
    public static <V> void check(byte[] good, Function<byte[], Optional<V>> decoder, BiConsumer<byte[], V> check) {
        check.accept(good, decoder.apply(good).orElseThrow());
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < COPIES; i++) {
            byte[] bytes = damage(random.nextBoolean() ? good : damage(good, random), random);
            try {
                long before = THREADS.getCurrentThreadAllocatedBytes();
                Optional<V> value = decoder.apply(bytes);
                assertThat(THREADS.getCurrentThreadAllocatedBytes() - before).isLessThan(MOST_ALLOCATED);
                value.ifPresent(accepted -> check.accept(bytes, accepted));
                refused += value.isEmpty() ? 1 : 0;
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("With the bytes " + HexFormat.of().formatHex(bytes), e);
            }
        }
        assertThat(refused).isPositive();
    }

    private static byte[] damage(byte[] bytes, Random random) {
        int from = random.nextInt(bytes.length + 1);
        int next = Math.min(from + 1, bytes.length);
        int until = Math.min(from + random.nextInt(12), bytes.length);
        byte[] awkward = AWKWARD.get(random.nextInt(AWKWARD.size()));
        return switch (random.nextInt(6)) {
            case 0 -> splice(bytes, from, bytes.length, new byte[0]);
            case 1 -> splice(bytes, from, until, new byte[0]);
            case 2 -> splice(bytes, from, from, Arrays.copyOfRange(bytes, from, until));
            case 3 -> splice(bytes, from, next, new byte[] {(byte) random.nextInt()});
            case 4 -> splice(bytes, from, next, awkward);
            default -> splice(bytes, from, until, awkward);
        };
    }

    private static byte[] splice(byte[] bytes, int from, int until, byte[] instead) {
        return ByteBuffer.allocate(from + instead.length + bytes.length - until)
                .put(bytes, 0, from)
                .put(instead)
                .put(bytes, until, bytes.length - until)
                .array();
    }
}
