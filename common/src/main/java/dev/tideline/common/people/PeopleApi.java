package dev.tideline.common.people;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.UserId;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.apiguardian.api.API;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** The internal routes of follow-service. They answer from Postgres, never from a cache, and are safe to repeat. */
@HttpExchange("/internal")
public interface PeopleApi {

    /** The version goes up with each follow and unfollow by this user. */
    record Followees(long version, Set<UserId> ids) {}

    /** To whom an author's posts are pushed. Only a small audience is listed. */
    record Audience(Size size, List<UserId> followers) {
        public enum Size {
            SMALL,
            LARGE,
            PULLED
        }
    }

    /** Positions in an author's list of followers, the end excluded. */
    record Chunk(long from, long until) {}

    record RecentReader(UserId id, Instant readAt) {
        private static final Instant LAST_INSTANT = Instant.parse("9999-12-31T23:59:59Z");

        /** Whether it can be asked for: the years 1970 to 9999. */
        public static boolean isInRange(Instant readAt) {
            return !readAt.isBefore(Instant.EPOCH) && !readAt.isAfter(LAST_INSTANT);
        }
    }

    /**
     * Lists all their blockers, however many, as an earlier release expects. Leaves out those who have no profile, or
     * are suspended.
     */
    @PostExchange("/viewers")
    List<Viewer> viewers(@RequestBody Set<Identity> identities);

    /**
     * The same, but it may leave a viewer's blockers {@linkplain Viewer#bounded unlisted}, and it has those who are
     * suspended.
     */
    @API(status = INTERNAL)
    @PostExchange("/bounded-viewers")
    default List<Viewer> boundedViewers(@RequestBody Set<Identity> identities) {
        return viewers(identities);
    }

    /** Those of these users who block her. Whoever leaves blockers unlisted must answer this. */
    @API(status = INTERNAL)
    @PostExchange("/users/{id}/blockers")
    default Set<UserId> blockers(@PathVariable UserId id, @RequestBody Set<UserId> among) {
        throw new UnsupportedOperationException("Its viewers list all their blockers");
    }

    /** Leaves out unknown users. */
    @API(status = INTERNAL)
    @PostExchange("/authors")
    default List<Profile> authors(@RequestBody Set<UserId> ids) {
        return profiles(ids);
    }

    /** For an earlier release, which would show anybody's posts: it also leaves out private and suspended users. */
    @PostExchange("/profiles")
    List<Profile> profiles(@RequestBody Set<UserId> ids);

    @GetExchange("/users/{id}/followees")
    Followees followees(@PathVariable UserId id);

    /** The same for many users, in the order asked. follow-service answers with one query. */
    @API(status = INTERNAL)
    @PostExchange("/followees-of-each")
    default List<Followees> followeesOfEach(@RequestBody List<UserId> ids) {
        return ids.stream().map(this::followees).toList();
    }

    /** An author found to be over the threshold is stored as pulled before the reply says so. */
    @PostExchange("/users/{id}/audience")
    Audience audience(@PathVariable UserId id, @RequestParam int largeAbove);

    /** The same for many authors, in the order asked. follow-service answers with two queries. */
    @API(status = INTERNAL)
    @PostExchange("/audience-of-each")
    default List<Audience> audienceOfEach(@RequestBody List<UserId> ids, @RequestParam int largeAbove) {
        return ids.stream().map(id -> audience(id, largeAbove)).toList();
    }

    /** Cuts an author's present followers into chunks of at most this size. */
    @GetExchange("/users/{id}/chunks")
    List<Chunk> chunks(@PathVariable UserId id, @RequestParam int size);

    @GetExchange("/users/{id}/followers")
    long[] followers(@PathVariable UserId id, @RequestParam long from, @RequestParam long until);

    /** Takes an author out of the pulled set, unless he has been pulled again since that attempt began. */
    @PostExchange("/users/{id}/pushed")
    void finishResuming(@PathVariable UserId id, @RequestParam long attempt);

    @GetExchange("/pulled-authors")
    Set<UserId> pulledAuthors();

    @PostExchange("/users/{id}/reads")
    void noteRead(@PathVariable UserId id);

    @API(status = INTERNAL)
    @PostExchange("/reads")
    default void noteReads(@RequestBody Set<UserId> ids) {
        ids.forEach(this::noteRead);
    }

    /** Those of these authors who follow the reader, and whom she follows. */
    @PostExchange("/users/{id}/mutuals")
    Set<UserId> mutuals(@PathVariable UserId id, @RequestBody Set<UserId> among);

    /** The names of these users' avatars. */
    @PostExchange("/avatars")
    Set<String> avatars(@RequestBody Set<UserId> ids);

    /** Some of the accounts that are deleted and not yet erased, oldest first. */
    @GetExchange("/deleted-users")
    List<UserId> deletedUsers();

    /** Erases some of a deleted account's relations. Returns true once none is left. */
    @PostExchange("/users/{id}/erasure")
    boolean eraseSome(@PathVariable UserId id);

    /** Deletes the row of a deleted account that has no relations left, which ends its erasure. */
    @PostExchange("/users/{id}/erased")
    void finishErasing(@PathVariable UserId id);

    /** Readers in the order of their last noted read, latest first, starting below the given one. */
    @PostExchange("/recent-readers")
    List<RecentReader> recentReaders(@RequestBody RecentReader below, @RequestParam int limit);
}
