package dev.tideline.common.lookups;

import dev.tideline.common.cache.Codec;
import dev.tideline.common.cache.Packer;
import dev.tideline.common.cache.Unpacker;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.Image;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.StoredKind;
import java.util.ArrayList;
import java.util.List;

/** A cached post. */
public final class PostCodec implements Codec<Post> {
    static final int FORMAT = 3;

    @Override
    public void write(Post post, Packer out) {
        out.number(post.id().value())
                .number(post.author().value())
                .text(post.text())
                .text(post.link());
        out.time(post.createdAt()).time(post.visibleAt()).time(post.editedAt());
        out.count(post.images().size());
        post.images()
                .forEach(image -> out.text(image.url())
                        .text(image.contentType())
                        .optionalCount(image.width())
                        .optionalCount(image.height())
                        .text(image.alt()));
        if (post.kind().equals(StoredKind.ORIGINAL)) {
            out.text(null);
        } else {
            out.text(post.kind().name()).text(post.kind().details());
        }
    }

    @Override
    public Post read(Unpacker in) {
        return new Post(
                new PostId(in.number()),
                new UserId(in.number()),
                in.optionalText(),
                in.optionalText(),
                in.time(),
                in.time(),
                in.optionalTime(),
                images(in),
                kind(in));
    }

    private static List<Image> images(Unpacker in) {
        List<Image> images = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            images.add(new Image(in.text(), in.text(), in.optionalCount(), in.optionalCount(), in.optionalText()));
        }
        return images;
    }

    private static StoredKind kind(Unpacker in) {
        String name = in.optionalText();
        return name == null ? StoredKind.ORIGINAL : new StoredKind(name, in.text());
    }
}
