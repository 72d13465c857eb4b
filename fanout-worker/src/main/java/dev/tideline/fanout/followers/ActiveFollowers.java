package dev.tideline.fanout.followers;

import dev.tideline.common.cache.Packer;
import dev.tideline.common.cache.Unpacker;
import dev.tideline.common.ids.UserId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The stored form of a list of {@link FollowerLists}: the token of the author's joiners, and then IDs. */
final class ActiveFollowers {
    private ActiveFollowers() {}

    static byte[] write(long token, List<UserId> followers) {
        return new Packer()
                .number(token)
                .remainingNumbers(UserId.toArray(followers))
                .toBytes();
    }

    /** The list together with the IDs of those who have joined since. Empty if either is not to be believed. */
    static Optional<List<UserId>> read(long token, byte[] stored, Unpacker joiners) {
        return Unpacker.readAll(stored, list -> {
            if (list.number() != token) {
                return Optional.empty();
            }
            Set<UserId> active = new LinkedHashSet<>(UserId.listOf(list.remainingNumbers()));
            active.addAll(UserId.listOf(joiners.remainingNumbers()));
            return active.stream().allMatch(reader -> reader.value() >= 0)
                    ? Optional.of(List.copyOf(active))
                    : Optional.empty();
        });
    }
}
