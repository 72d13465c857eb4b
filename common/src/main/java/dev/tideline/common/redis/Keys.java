package dev.tideline.common.redis;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import org.apiguardian.api.API;

/**
 * Every key in Redis.
 *
 * <table>
 *   <tr><th>Key<th>Type<th>Lifetime<th>Writer
 *   <tr><td>feed:USER<td>timeline<td>FEED_INACTIVE_AFTER from the last read<td>fanout-worker, feed-service
 *   <tr><td>by:USER<td>timeline<td>the same<td>the same, and post-service
 *   <tr><td>held:USER<td>timeline<td>the same<td>the same
 *   <tr><td>post:POST, profile:USER, viewer:IDENTITY, pulled<td>cache entry<td>TIDELINE_CACHE_LIFETIME<td>whoever misses it
 *   <tr><td>reposts:POST, reposted:USER<td>cache entry<td>the same<td>feed-service
 *   <tr><td>joined:USER<td>none<td>only ever deleted, for workers of 0.2.0<td>fanout-worker, feed-service
 *   <tr><td>deepening:USER<td>string<td>a minute<td>feed-service
 *   <tr><td>rankings:USER<td>list<td>FEED_RANKING_LIFETIME from the last page<td>feed-service
 *   <tr><td>reads:IDENTITY, writes:IDENTITY<td>empty string<td>until her rate limit is whole again<td>all but workers
 *   <tr><td>online:PERIOD<td>bitmap<td>twice FEED_ONLINE_WITHIN<td>feed-service
 *   <tr><td>probe:N<td>none<td>only ever deleted<td>all
 *   <tr><td>watermark<td>string<td>a day from the last write<td>fanout-worker
 *   <tr><td>progress<td>string<td>the same<td>fanout-worker
 *   <tr><td>continuity<td>string<td>30 days from the last write<td>fanout-worker
 *   <tr><td>generation:N<td>string<td>30 days, and written again when it is missing<td>all
 *   <tr><td>warm-up<td>string<td>a day from the last turn<td>fanout-worker
 *   <tr><td>warm-up:turn<td>string<td>a second<td>fanout-worker
 * </table>
 */
public final class Keys extends RetiredKeys {
    // The superclass only holds released methods that the product no longer calls.

    private Keys() {}

    public static String feed(UserId reader) {
        return "feed:" + reader;
    }

    public static String postsBy(UserId author) {
        return "by:" + author;
    }

    @API(status = INTERNAL)
    public static String heldBackOf(UserId author) {
        return "held:" + author;
    }

    public static String joiners(UserId author) {
        return "joined:" + author;
    }

    public static String post(PostId id) {
        return "post:" + id;
    }

    @API(status = INTERNAL)
    public static String repostCount(PostId id) {
        return "reposts:" + id;
    }

    @API(status = INTERNAL)
    public static String repostedBy(UserId id) {
        return "reposted:" + id;
    }

    public static String profile(UserId id) {
        return "profile:" + id;
    }

    public static String viewer(Identity identity) {
        return "viewer:" + identity.digest();
    }

    public static String pulledAuthors() {
        return "pulled";
    }

    public static String deepening(UserId reader) {
        return "deepening:" + reader;
    }

    public static String rankings(UserId reader) {
        return "rankings:" + reader;
    }

    public static String readDebt(Identity user) {
        return "reads:" + user.digest();
    }

    public static String writeDebt(Identity user) {
        return "writes:" + user.digest();
    }

    public static String watermark() {
        return "watermark";
    }

    @API(status = INTERNAL)
    public static String progress() {
        return "progress";
    }

    @API(status = INTERNAL)
    public static String continuity() {
        return "continuity";
    }

    static String generation(int number) {
        return "generation:" + number;
    }

    public static String online(long period) {
        return "online:" + period;
    }

    static String probe(int number) {
        return "probe:" + number;
    }

    public static String warmUp() {
        return "warm-up";
    }

    public static String warmUpTurn() {
        return "warm-up:turn";
    }
}
