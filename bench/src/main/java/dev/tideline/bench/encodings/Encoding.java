package dev.tideline.bench.encodings;

import dev.tideline.common.people.Profile;
import dev.tideline.common.posts.Post;
import java.util.List;

/** One form of a cached post. */
public interface Encoding {
    byte[] store(Post post);

    /** The JSON array of a page's posts, all by one author. */
    byte[] reply(List<byte[]> stored, Profile author);
}
