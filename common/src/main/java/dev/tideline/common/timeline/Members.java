package dev.tideline.common.timeline;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.posts.Slice;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.RandomAccess;

/**
 * The bytes in a timeline's sorted set. Every score is 0, because a score is a double and cannot tell neighbouring IDs
 * apart; Redis therefore orders the members by their bytes:
 *
 * <pre>
 * header   format (1), mark (4), state (1), stamp or fill token (8), minute of the last read (4)
 * ID ...   8 big-endian bytes with all bits inverted: the newest sorts first, where a listpack inserts cheaply
 * floor    the same form; always the last member
 * </pre>
 *
 * An inverted ID starts with a set bit and the format does not, which keeps the header in front.
 */
final class Members {

    private static final byte FORMAT = 2;
    private static final byte READY = 'R';
    private static final byte FILLING = 'F';
    private static final int PREFIX_BYTES = 6;
    private static final int HEADER_BYTES = PREFIX_BYTES + Long.BYTES + Integer.BYTES;

    private Members() {}

    static byte[] of(PostId id) {
        return ByteBuffer.allocate(Long.BYTES).putLong(~id.value()).array();
    }

    static PostId id(byte[] member) {
        return new PostId(~ByteBuffer.wrap(member).getLong());
    }

    /** How the header of a timeline starts if it may be read. */
    static byte[] readyPrefix(int mark) {
        return prefix(mark, READY);
    }

    /** How it starts while a fill is under way. */
    static byte[] fillingPrefix(int mark) {
        return prefix(mark, FILLING);
    }

    static byte[] readyHeader(int mark, long stamp, Instant readAt) {
        return header(readyPrefix(mark), stamp, readAt);
    }

    static byte[] fillingHeader(int mark, long token) {
        return header(fillingPrefix(mark), token, Instant.EPOCH);
    }

    /**
     * Takes apart the first members of a timeline, joined into one string. The last of them is the floor, whether it is
     * the timeline's own or the read stopped there. Empty unless the header is ready and the rest are IDs in order.
     */
    static Optional<Reading> reading(int mark, byte[] members) {
        int idBytes = members.length - HEADER_BYTES;
        if (idBytes <= 0
                || idBytes % Long.BYTES != 0
                || !Arrays.equals(members, 0, PREFIX_BYTES, readyPrefix(mark), 0, PREFIX_BYTES)) {
            return Optional.empty();
        }
        ByteBuffer bytes = ByteBuffer.wrap(members).position(PREFIX_BYTES);
        long stamp = bytes.getLong();
        Instant readAt = Instant.EPOCH.plus(bytes.getInt(), ChronoUnit.MINUTES);
        List<PostId> ids = new PackedIds(bytes.asLongBuffer());
        int size = ids.size() - 1;
        for (int i = 0; i < size; i++) {
            if (!ids.get(i).isAbove(ids.get(i + 1))) {
                return Optional.empty();
            }
        }
        PostId floor = ids.get(size);
        return PostId.OLDEST.isAbove(floor)
                ? Optional.empty()
                : Optional.of(
                        new Reading(new Summary(size, floor, stamp, readAt), new Slice(ids.subList(0, size), floor)));
    }

    /** Members seen as IDs, so that a timeline in the near cache takes no more room than its bytes. */
    private static final class PackedIds extends AbstractList<PostId> implements RandomAccess {

        private final LongBuffer members;

        PackedIds(LongBuffer members) {
            this.members = members;
        }

        @Override
        public PostId get(int index) {
            return new PostId(~members.get(index));
        }

        @Override
        public int size() {
            return members.limit();
        }
    }

    static byte[] minute(Instant time) {
        int minutes = Math.toIntExact(ChronoUnit.MINUTES.between(Instant.EPOCH, time));
        return ByteBuffer.allocate(Integer.BYTES).putInt(minutes).array();
    }

    private static byte[] prefix(int mark, byte state) {
        return ByteBuffer.allocate(PREFIX_BYTES)
                .put(FORMAT)
                .putInt(mark)
                .put(state)
                .array();
    }

    private static byte[] header(byte[] prefix, long stampOrToken, Instant readAt) {
        return ByteBuffer.allocate(HEADER_BYTES)
                .put(prefix)
                .putLong(stampOrToken)
                .put(minute(readAt))
                .array();
    }
}
