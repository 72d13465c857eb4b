package dev.tideline.feeds.paging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.common.bytes.Bytes;
import dev.tideline.common.hydration.ShownPost;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.posts.RepostCounts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a feed, ready to be written as JSON.
 *
 * @param next the {@code before} of the following page; null if nothing older matches
 * @param newer the {@code after} of the next refresh
 */
record Page(List<ShownPost> posts, @Nullable PostId next, PostId newer) {

    private static final byte[] START = "{\"posts\":[".getBytes(UTF_8);
    private static final byte[] COMMA = ",".getBytes(UTF_8);

    byte[] toJson(RepostCounts counts) {
        return toJson(counts, "");
    }

    /** For a page that was read upwards. */
    byte[] toJson(RepostCounts counts, @Nullable PostId previous) {
        return toJson(counts, ",\"previous\":" + quoted(previous));
    }

    /** The posts bring their own JSON, and IDs are only digits, so nothing here needs escaping. */
    private byte[] toJson(RepostCounts counts, String moreFields) {
        List<byte[]> json = new ArrayList<>(List.of(START));
        for (ShownPost post : posts) {
            if (json.size() > 1) {
                json.add(COMMA);
            }
            post.addJsonTo(json, counts);
        }
        json.add(("],\"next\":" + quoted(next) + ",\"newer\":" + quoted(newer) + moreFields + "}").getBytes(UTF_8));
        return Bytes.join(json);
    }

    private static String quoted(@Nullable PostId id) {
        return id == null ? "null" : "\"" + id + "\"";
    }
}
