package dev.tideline.fanout.delivery;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.lists.Lists;
import dev.tideline.common.timeline.Timelines;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Knows who has a feed, and asks Redis about each reader once. The answers hold for posts that were committed before
 * this object was made: whoever gets a feed after being asked about finds those posts in Postgres.
 */
final class ActiveReaders {

    private static final int READERS_A_ROUND = 1_000;

    private final Timelines timelines;
    private final Set<UserId> asked = new HashSet<>();
    private final Set<UserId> active = new HashSet<>();

    ActiveReaders(Timelines timelines) {
        this.timelines = timelines;
    }

    void askAbout(Stream<UserId> readers) {
        List<UserId> unknown = readers.filter(asked::add).toList();
        Lists.partition(unknown, READERS_A_ROUND).forEach(round -> active.addAll(timelines.whoHasAFeed(round)));
    }

    boolean contains(UserId reader) {
        return active.contains(reader);
    }
}
