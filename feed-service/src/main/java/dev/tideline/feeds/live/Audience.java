package dev.tideline.feeds.live;

import static java.util.Objects.requireNonNull;

import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.visibility.Visibility;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The open streams, indexed by their readers and by the authors whose posts they get. */
final class Audience {
    private static final int STREAMS_A_USER = 10;

    /** Estimates of the heap: for one stream that reads one author, and for an author's list itself. */
    private static final int BYTES_A_LISTING = 14;

    private static final int BYTES_AN_AUTHOR = 120;

    /** Each stream's authors, in order. */
    private final Map<LiveStream, long[]> authors = new HashMap<>();

    private final Map<UserId, List<LiveStream>> byAuthor = new HashMap<>();

    /** Oldest first. */
    private final Map<Identity, List<LiveStream>> byReader = new HashMap<>();

    private long listings;

    synchronized boolean fills(Room room) {
        return authors.size() >= room.streams()
                || listings * BYTES_A_LISTING + (long) byAuthor.size() * BYTES_AN_AUTHOR >= room.listBytes();
    }

    /** Returns her oldest stream if she now has one too many. It has been taken out. */
    synchronized Optional<LiveStream> add(LiveStream stream, Viewer viewer) {
        list(stream, authorsReadBy(viewer));
        List<LiveStream> hers = byReader.computeIfAbsent(viewer.identity(), first -> new ArrayList<>(1));
        hers.add(stream);
        Optional<LiveStream> surplus = hers.size() > STREAMS_A_USER ? Optional.of(hers.get(0)) : Optional.empty();
        surplus.ifPresent(this::remove);
        return surplus;
    }

    /** Returns whether she now reads other authors than the stream was listed under. */
    boolean update(LiveStream stream, Viewer viewer) {
        long[] now = authorsReadBy(viewer);
        synchronized (this) {
            long[] before = authors.get(stream);
            if (before == null || Arrays.equals(before, now)) {
                return false;
            }
            unlist(stream);
            list(stream, now);
            return true;
        }
    }

    synchronized void remove(LiveStream stream) {
        if (authors.containsKey(stream)) {
            unlist(stream);
            takeOut(byReader, stream.subscription().reader(), stream);
        }
    }

    synchronized List<LiveStream> reading(UserId author) {
        return List.copyOf(byAuthor.getOrDefault(author, List.of()));
    }

    synchronized List<LiveStream> of(Identity reader) {
        return List.copyOf(byReader.getOrDefault(reader, List.of()));
    }

    synchronized List<LiveStream> all() {
        return List.copyOf(authors.keySet());
    }

    /** Returns those that it had. */
    synchronized List<LiveStream> clear() {
        List<LiveStream> all = all();
        authors.clear();
        byAuthor.clear();
        byReader.clear();
        listings = 0;
        return all;
    }

    synchronized int size() {
        return authors.size();
    }

    private static long[] authorsReadBy(Viewer viewer) {
        return Stream.concat(Stream.of(viewer.id()), viewer.followees().stream())
                .filter(author -> Visibility.reads(viewer, author))
                .mapToLong(UserId::value)
                .sorted()
                .toArray();
    }

    private void list(LiveStream stream, long[] read) {
        authors.put(stream, read);
        listings += read.length;
        for (long author : read) {
            byAuthor.computeIfAbsent(new UserId(author), first -> new ArrayList<>(1))
                    .add(stream);
        }
    }

    private void unlist(LiveStream stream) {
        for (long author : requireNonNull(authors.remove(stream))) {
            takeOut(byAuthor, new UserId(author), stream);
            listings--;
        }
    }

    private static <K> void takeOut(Map<K, List<LiveStream>> lists, K key, LiveStream stream) {
        List<LiveStream> list = requireNonNull(lists.get(key));
        list.remove(stream);
        if (list.isEmpty()) {
            lists.remove(key);
        }
    }
}
