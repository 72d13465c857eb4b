package dev.tideline.feeds.paging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.common.bytes.Bytes;
import dev.tideline.common.hydration.ShownPost;
import dev.tideline.common.ids.PostId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param next the {@code before} of the following page; null if nothing older matches
 * @param newer the {@code after} of the next refresh
 */
record Page(List<ShownPost> posts, @Nullable PostId next, PostId newer) {

    private static final byte[] START = "{\"posts\":[".getBytes(UTF_8);
    private static final byte[] COMMA = ",".getBytes(UTF_8);

    /** The posts bring their own JSON, and IDs are only digits, so nothing here needs escaping. */
    byte[] toJson() {
        List<byte[]> json = new ArrayList<>(List.of(START));
        for (ShownPost post : posts) {
            if (json.size() > 1) {
                json.add(COMMA);
            }
            post.addJsonTo(json);
        }
        json.add(("],\"next\":" + quoted(next) + ",\"newer\":" + quoted(newer) + "}").getBytes(UTF_8));
        return Bytes.join(json);
    }

    private static String quoted(@Nullable PostId id) {
        return id == null ? "null" : "\"" + id + "\"";
    }
}
