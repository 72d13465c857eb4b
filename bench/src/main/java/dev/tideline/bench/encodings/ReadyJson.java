package dev.tideline.bench.encodings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Profile;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostReply;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The reply's own JSON with a gap for the author, behind the fields that decide who may see it. The author is taken to
 * be cached as JSON too, and there are no kinds to tell apart, both of which flatter it.
 */
public final class ReadyJson implements Encoding {
    private static final int HEADER_BYTES = 3 * Long.BYTES + Short.BYTES;
    private static final Profile NOBODY = new Profile(new UserId(0), "", null, null);

    private final Map<Profile, byte[]> authors = new HashMap<>();

    @Override
    public byte[] store(Post post) {
        String placeholder = Decoded.JSON.writeValueAsString(NOBODY);
        String whole = Decoded.JSON.writeValueAsString(PostReply.of(post, NOBODY));
        byte[] json = whole.replace(placeholder, "").getBytes(UTF_8);
        return ByteBuffer.allocate(HEADER_BYTES + json.length)
                .putLong(post.id().value())
                .putLong(post.author().value())
                .putLong(post.visibleAt().toEpochMilli())
                .putShort((short) (HEADER_BYTES + whole.indexOf(placeholder)))
                .put(json)
                .array();
    }

    @Override
    public byte[] reply(List<byte[]> stored, Profile author) {
        byte[] ofAuthor = authors.computeIfAbsent(author, Decoded.JSON::writeValueAsBytes);
        ByteArrayOutputStream out = new ByteArrayOutputStream(stored.size() * 512);
        for (byte[] post : stored) {
            int gap = ByteBuffer.wrap(post).getShort(HEADER_BYTES - Short.BYTES);
            out.write(out.size() == 0 ? '[' : ',');
            out.write(post, HEADER_BYTES, gap - HEADER_BYTES);
            out.writeBytes(ofAuthor);
            out.write(post, gap, post.length - gap);
        }
        out.write(']');
        return out.toByteArray();
    }
}
