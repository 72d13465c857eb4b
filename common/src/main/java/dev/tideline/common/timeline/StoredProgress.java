package dev.tideline.common.timeline;

import dev.tideline.common.bytes.Checksums;
import dev.tideline.common.cache.Packer;
import dev.tideline.common.cache.Unpacker;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.Progress;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The watermark as Redis stores it, under {@link dev.tideline.common.redis.Keys#progress}.
 *
 * @param generation the progress is true only of timelines of this generation or a later one
 */
record StoredProgress(long generation, Progress progress) {
    private static final int FORMAT = 1;

    byte[] toBytes() {
        Instant asOf = progress.asOf();
        Packer out = new Packer()
                .count(FORMAT)
                .number(generation)
                .number(progress.upTo().value())
                .number(asOf.getEpochSecond())
                .integer(asOf.getNano())
                .count(progress.heldBack().size());
        progress.heldBack()
                .forEach((author, oldest) -> out.number(author.value()).number(oldest.value()));
        return Checksums.append(out.toBytes());
    }

    static Optional<StoredProgress> read(byte[] stored) {
        return Checksums.verify(stored).flatMap(bytes -> Unpacker.readAll(bytes, StoredProgress::unpack));
    }

    private static Optional<StoredProgress> unpack(Unpacker in) {
        if (in.count() != FORMAT) {
            return Optional.empty();
        }
        long generation = in.number();
        PostId upTo = new PostId(in.number());
        Instant asOf = Instant.ofEpochSecond(in.number(), in.integer());
        Map<UserId, PostId> heldBack = new HashMap<>();
        for (int left = in.count(); left > 0; left--) {
            heldBack.put(new UserId(in.number()), new PostId(in.number()));
        }
        return Optional.of(new StoredProgress(generation, new Progress(upTo, heldBack, asOf)));
    }
}
