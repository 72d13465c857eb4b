package dev.tideline.testkit.neighbours;

import static java.util.Objects.requireNonNull;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.events.Event;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.people.Profile;
import dev.tideline.common.people.UserFields;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.problems.Problem;
import dev.tideline.system.client.User;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apiguardian.api.API;

/** Stands in for follow-service. It stores what a test tells it, and refuses nothing. */
@API(status = INTERNAL)
public final class InMemoryPeople implements PeopleApi {
    private static final class Account {
        final Identity identity;
        final Set<UserId> followees = new HashSet<>();
        final Set<UserId> blocking = new HashSet<>();
        final Set<UserId> blockedBy = new HashSet<>();
        final Set<UserId> muted = new HashSet<>();
        final Set<PostId> hidden = new HashSet<>();

        /** By their positions. */
        final NavigableMap<Long, UserId> followers = new TreeMap<>();

        Profile profile;
        long graphVersion;
        long followVersion;

        Account(Identity identity, Profile profile) {
            this.identity = identity;
            this.profile = profile;
        }

        UserId id() {
            return profile.id();
        }

        Viewer viewer() {
            if (profile.isSuspended()) {
                return Viewer.suspended(identity);
            }
            return new Viewer(
                    identity,
                    id(),
                    followVersion,
                    Set.copyOf(followees),
                    Set.copyOf(blocking),
                    Set.copyOf(blockedBy),
                    Set.copyOf(muted),
                    Set.copyOf(hidden));
        }
    }

    private final SharedCache cache;
    private final Map<UserId, Account> accounts = new HashMap<>();
    private final Set<UserId> pulled = new HashSet<>();
    private final Map<UserId, Instant> reads = new HashMap<>();
    private long lastPosition;
    private final Map<UserId, Integer> failuresLeft = new HashMap<>();
    private int lookups;
    private int readNotes;

    public InMemoryPeople(SharedCache cache) {
        this.cache = cache;
    }

    /** Returns the new user's ID. */
    public synchronized long add(Identity identity, String handle) {
        UserId id = new UserId(NewIds.next());
        accounts.put(id, new Account(identity, new Profile(id, handle, null, null)));
        return id.value();
    }

    public synchronized void name(User user, String displayName) {
        Account account = of(user);
        account.profile = new Profile(account.id(), user.handle(), displayName, null);
        cache.invalidate(new Event.ProfileChanged(account.id(), account.identity));
    }

    public synchronized void makePrivate(User user, boolean isPrivate) {
        Account account = of(user);
        UserFields old = account.profile.fields();
        account.profile =
                new Profile(account.id(), new UserFields(old.handle(), old.displayName(), old.data(), isPrivate), null);
        cache.invalidate(new Event.ProfileChanged(account.id(), account.identity));
    }

    public synchronized void suspend(User user, boolean isSuspended) {
        Account account = of(user);
        account.profile = account.profile.withSuspension(isSuspended);
        cache.invalidate(new Event.ProfileChanged(account.id(), account.identity));
    }

    public synchronized void delete(User user) {
        Account account = of(user);
        accounts.remove(account.id());
        cache.invalidate(new Event.ProfileChanged(account.id(), account.identity));
    }

    /** Returns the reader. */
    public synchronized User follow(User reader, User... authors) {
        Account me = of(reader);
        for (User author : authors) {
            me.followees.add(of(author).id());
            me.followVersion = ++me.graphVersion;
            of(author).followers.put(++lastPosition, me.id());
            cache.invalidate(new Event.RelationsChanged(me.identity));
        }
        return reader;
    }

    public synchronized void unfollow(User reader, User author) {
        Account me = of(reader);
        if (me.followees.remove(of(author).id())) {
            me.graphVersion++;
            of(author).followers.values().remove(me.id());
        }
        cache.invalidate(new Event.RelationsChanged(me.identity));
    }

    public synchronized void block(User user, User other) {
        of(user).blocking.add(of(other).id());
        of(other).blockedBy.add(of(user).id());
        unfollow(user, other);
        unfollow(other, user);
    }

    public synchronized void unblock(User user, User other) {
        of(user).blocking.remove(of(other).id());
        of(other).blockedBy.remove(of(user).id());
        cache.invalidate(new Event.RelationsChanged(of(user).identity), new Event.RelationsChanged(of(other).identity));
    }

    /** Those who block her are IDs without accounts. */
    public synchronized void blockByStrangers(User user, int count) {
        IntStream.rangeClosed(1, count).mapToObj(UserId::new).forEach(of(user).blockedBy::add);
        cache.invalidate(new Event.RelationsChanged(of(user).identity));
    }

    public synchronized void mute(User user, User other) {
        of(user).muted.add(of(other).id());
        cache.invalidate(new Event.RelationsChanged(of(user).identity));
    }

    public synchronized void hide(User user, long post) {
        of(user).hidden.add(new PostId(post));
        cache.invalidate(new Event.RelationsChanged(of(user).identity));
    }

    public synchronized void pull(User author) {
        pulled.add(of(author).id());
        cache.invalidate(new Event.PulledAuthorsChanged(of(author).id()));
    }

    /** How many calls have told it of reads. */
    public synchronized int readNotes() {
        return readNotes;
    }

    public synchronized boolean hasRead(User user) {
        return reads.containsKey(new UserId(user.id()));
    }

    /** How often it has been asked for viewers, blockers, profiles or followees. */
    public synchronized int lookups() {
        return lookups;
    }

    @Override
    public synchronized List<Viewer> viewers(Set<Identity> identities) {
        lookups++;
        return accounts.values().stream()
                .filter(account -> identities.contains(account.identity))
                .map(Account::viewer)
                .toList();
    }

    @Override
    public List<Viewer> boundedViewers(Set<Identity> identities) {
        return viewers(identities).stream().map(Viewer::bounded).toList();
    }

    @Override
    public synchronized Set<UserId> blockers(UserId id, Set<UserId> among) {
        lookups++;
        return among.stream().filter(of(id).blockedBy::contains).collect(Collectors.toSet());
    }

    @Override
    public synchronized List<Profile> profiles(Set<UserId> ids) {
        lookups++;
        return ids.stream()
                .filter(accounts::containsKey)
                .map(id -> of(id).profile)
                .toList();
    }

    @Override
    public synchronized Followees followees(UserId id) {
        lookups++;
        return new Followees(of(id).graphVersion, Set.copyOf(of(id).followees));
    }

    @Override
    public synchronized Audience audience(UserId id, int largeAbove) {
        if (pulled.contains(id)) {
            return new Audience(Audience.Size.PULLED, List.of());
        }
        List<UserId> followers = List.copyOf(of(id).followers.values());
        return followers.size() > largeAbove
                ? new Audience(Audience.Size.LARGE, List.of())
                : new Audience(Audience.Size.SMALL, followers);
    }

    /** Makes the next calls for this author's chunks fail, as they would while follow-service is away. */
    public synchronized void failToListChunksOf(User author, int times) {
        failuresLeft.put(new UserId(author.id()), times);
    }

    @Override
    public synchronized List<Chunk> chunks(UserId id, int size) {
        if (failuresLeft.getOrDefault(id, 0) > 0) {
            failuresLeft.merge(id, -1, Integer::sum);
            throw Problem.unavailable("follow-service", null);
        }
        List<Long> positions = List.copyOf(of(id).followers.keySet());
        int count = positions.size();
        return IntStream.iterate(0, i -> i < count, i -> i + size)
                .mapToObj(i -> new Chunk(
                        positions.get(i), i + size < count ? positions.get(i + size) : positions.get(count - 1) + 1))
                .toList();
    }

    @Override
    public synchronized long[] followers(UserId id, long from, long until) {
        return UserId.toArray(of(id).followers.subMap(from, until).values());
    }

    @Override
    public synchronized void finishResuming(UserId id, long attempt) {
        pulled.remove(id);
        cache.invalidate(new Event.PulledAuthorsChanged(id));
    }

    @Override
    public synchronized Set<UserId> pulledAuthors() {
        return Set.copyOf(pulled);
    }

    @Override
    public void noteRead(UserId id) {
        noteReads(Set.of(id));
    }

    @Override
    public synchronized void noteReads(Set<UserId> ids) {
        readNotes++;
        ids.forEach(id -> reads.put(id, Instant.now().truncatedTo(ChronoUnit.MILLIS)));
    }

    @Override
    public synchronized List<RecentReader> recentReaders(RecentReader below, int limit) {
        Comparator<RecentReader> order = Comparator.comparing(RecentReader::readAt)
                .thenComparingLong(reader -> reader.id().value());
        return reads.entrySet().stream()
                .map(read -> new RecentReader(read.getKey(), read.getValue()))
                .filter(reader -> order.compare(reader, below) < 0)
                .sorted(order.reversed())
                .limit(limit)
                .toList();
    }

    @Override
    public synchronized Set<UserId> mutuals(UserId id, Set<UserId> among) {
        Account me = of(id);
        return among.stream()
                .filter(other -> me.followees.contains(other) && me.followers.containsValue(other))
                .collect(Collectors.toSet());
    }

    @Override
    public Set<String> avatars(Set<UserId> ids) {
        return Set.of();
    }

    @Override
    public List<UserId> deletedUsers() {
        return List.of();
    }

    @Override
    public boolean eraseSome(UserId id) {
        throw new UnsupportedOperationException("Erasures are for the system tests");
    }

    @Override
    public void finishErasing(UserId id) {
        throw new UnsupportedOperationException("Erasures are for the system tests");
    }

    private Account of(User user) {
        return of(new UserId(user.id()));
    }

    private Account of(UserId id) {
        return requireNonNull(accounts.get(id), "No such user");
    }
}
