package dev.tideline.common.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;

/**
 * Every key in Redis.
 *
 * <table>
 * <tr><th>Key<th>Type<th>Lifetime<th>Writer
 * <tr><td>feed:USER<td>timeline<td>FEED_INACTIVE_AFTER from the last read<td>fanout-worker, feed-service
 * <tr><td>by:USER<td>timeline<td>the same<td>the same, and post-service
 * <tr><td>post:POST, profile:USER, viewer:IDENTITY, pulled<td>cache entry<td>TIDELINE_CACHE_LIFETIME<td>whoever misses it
 * <tr><td>deepening:USER<td>string<td>a minute<td>feed-service
 * <tr><td>warm-up<td>string<td>a day from the last turn<td>fanout-worker
 * <tr><td>warm-up:turn<td>string<td>a second<td>fanout-worker
 * </table>
 */
public final class Keys {

    private Keys() {}

    public static byte[] feed(UserId reader) {
        return key("feed:" + reader);
    }

    public static byte[] postsBy(UserId author) {
        return key("by:" + author);
    }

    public static byte[] post(PostId id) {
        return key("post:" + id);
    }

    public static byte[] profile(UserId id) {
        return key("profile:" + id);
    }

    public static byte[] viewer(Identity identity) {
        return key("viewer:" + identity.digest());
    }

    public static byte[] pulledAuthors() {
        return key("pulled");
    }

    public static byte[] deepening(UserId reader) {
        return key("deepening:" + reader);
    }

    public static byte[] warmUp() {
        return key("warm-up");
    }

    public static byte[] warmUpTurn() {
        return key("warm-up:turn");
    }

    private static byte[] key(String name) {
        return name.getBytes(US_ASCII);
    }
}
