package dev.tideline.common.lookups;

import dev.tideline.common.cache.Codec;
import dev.tideline.common.cache.Packer;
import dev.tideline.common.cache.Packing;
import dev.tideline.common.cache.RecordCodec;
import dev.tideline.common.cache.Unpacker;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.StoredKind;

/** A cached post: its fields, with one byte for the usual kind. */
public final class PostCodec implements Codec<Post> {
    private static final Codec<Post> FIELDS = new RecordCodec<>(
            Post.class, new Packing<>(StoredKind.class, "kind", PostCodec::writeKind, PostCodec::readKind));

    @Override
    public void write(Post post, Packer out) {
        FIELDS.write(post, out);
    }

    @Override
    public Post read(Unpacker in) {
        return FIELDS.read(in);
    }

    private static void writeKind(Packer out, StoredKind kind) {
        if (kind.equals(StoredKind.ORIGINAL)) {
            out.text(null);
        } else {
            out.text(kind.name()).text(kind.details());
        }
    }

    private static StoredKind readKind(Unpacker in) {
        String name = in.optionalText();
        return name == null ? StoredKind.ORIGINAL : new StoredKind(name, in.text());
    }
}
