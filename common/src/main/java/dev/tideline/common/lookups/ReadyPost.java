package dev.tideline.common.lookups;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Profile;
import dev.tideline.common.posts.Kind;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostReply;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * A post, made ready once for all the pages that will show it: the facts that decide who may see it, and its JSON.
 *
 * <p>The facts are copied out of the {@link Post} into plain fields. Most of a warm page's time goes into waiting for
 * memory, and each further object on the way is one more wait.
 */
@API(status = INTERNAL)
public final class ReadyPost {

    private static final ReadyProfile NOBODY = new ReadyProfile(new Profile(new UserId(0), "", null, null));
    private static final String AUTHOR_FIELD = "\"author\":";
    private static final String END_WITHOUT_ORIGINAL = "null}";

    private final Post post;
    private final long id;
    private final long author;
    private final long heldBackUntil;
    private final Kind.@Nullable Embedded original;
    private final boolean isPlainRepost;
    private final boolean isOfKnownKind;
    private final byte[] jsonUpToAuthor;
    private final byte[] jsonUpToOriginal;

    public ReadyPost(Post post) {
        this.post = post;
        this.id = post.id().value();
        this.author = post.author().value();
        this.heldBackUntil = post.heldBackUntil().toEpochMilli();
        this.original = post.embedded().orElse(null);
        this.isPlainRepost = post.standsFor().isPresent();
        this.isOfKnownKind = post.kind().open().isPresent();

        byte[] json = jsonOf(post, false);
        this.jsonUpToAuthor = Arrays.copyOf(json, placeOfAuthor(json));
        this.jsonUpToOriginal = afterAuthor(json);
    }

    /** In a reply the author comes before anything that a user has written, and the original comes last. */
    private static byte[] jsonOf(Post post, boolean isHeld) {
        return ReadyProfile.JSON.writeValueAsBytes(PostReply.of(post, NOBODY.profile(), Optional.empty(), isHeld));
    }

    private static int placeOfAuthor(byte[] json) {
        return new String(json, ISO_8859_1).indexOf(AUTHOR_FIELD) + AUTHOR_FIELD.length();
    }

    private static byte[] afterAuthor(byte[] json) {
        return Arrays.copyOfRange(
                json, placeOfAuthor(json) + NOBODY.json().length, json.length - END_WITHOUT_ORIGINAL.length());
    }

    public Post post() {
        return post;
    }

    public PostId id() {
        return new PostId(id);
    }

    public UserId author() {
        return new UserId(author);
    }

    public boolean isHeldBackAt(Instant now) {
        return now.toEpochMilli() < heldBackUntil;
    }

    /** The post that is shown inside this one. */
    public Optional<Kind.Embedded> original() {
        return Optional.ofNullable(original);
    }

    public boolean isPlainRepost() {
        return isPlainRepost;
    }

    public boolean isOfKnownKind() {
        return isOfKnownKind;
    }

    /** Its reply, from the start to where the author's profile goes. */
    public byte[] jsonUpToAuthor() {
        return jsonUpToAuthor;
    }

    /** From after the profile to where the original goes. */
    public byte[] jsonUpToOriginal() {
        return jsonUpToOriginal;
    }

    /** The same with {@code held_until}. Only one reader is shown that, and not for long, so it is not kept. */
    public byte[] heldJsonUpToOriginal() {
        return afterAuthor(jsonOf(post, true));
    }
}
