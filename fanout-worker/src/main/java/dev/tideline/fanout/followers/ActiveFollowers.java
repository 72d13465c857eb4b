package dev.tideline.fanout.followers;

import dev.tideline.common.ids.UserId;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The stored form of a list of {@link FollowerLists}: the token of the author's joiners, and then IDs. */
final class ActiveFollowers {
    private ActiveFollowers() {}

    static byte[] write(long token, List<UserId> followers) {
        ByteBuffer list =
                ByteBuffer.allocate((1 + followers.size()) * Long.BYTES).putLong(token);
        followers.forEach(reader -> list.putLong(reader.value()));
        return list.array();
    }

    /** The list together with the IDs of those who have joined since. Empty if either is not to be believed. */
    static Optional<List<UserId>> read(long token, byte[] stored, ByteBuffer joiners) {
        ByteBuffer list = ByteBuffer.wrap(stored);
        if (list.remaining() < Long.BYTES || list.getLong() != token) {
            return Optional.empty();
        }
        Set<UserId> active = new LinkedHashSet<>();
        for (ByteBuffer ids : List.of(list, joiners)) {
            while (ids.remaining() >= Long.BYTES) {
                active.add(new UserId(ids.getLong()));
            }
        }
        boolean isWhole = !list.hasRemaining() && !joiners.hasRemaining();
        return isWhole && active.stream().allMatch(reader -> reader.value() >= 0)
                ? Optional.of(List.copyOf(active))
                : Optional.empty();
    }
}
