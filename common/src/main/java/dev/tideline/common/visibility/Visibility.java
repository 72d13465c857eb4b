package dev.tideline.common.visibility;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.lookups.PostsWithParts;
import dev.tideline.common.lookups.ReadyPost;
import dev.tideline.common.people.Viewer;
import java.time.Instant;
import org.apiguardian.api.API;

/**
 * Decides who may see what. These are pure functions of the facts that they are given, and no other class has a rule of
 * this kind. What is deleted is not among the facts: no look-up finds it.
 */
@API(status = INTERNAL)
public final class Visibility {

    /** What a viewer gets of another user. */
    public enum Access {
        /** To her he does not exist. */
        NONE,
        /** His profile and his lists, but no post. */
        PROFILE,
        ALL
    }

    /** A kind of list of people. */
    public enum Listing {
        /** Anybody's followers or followees. */
        FOLLOWS,
        /** Those whom the viewer blocks or mutes. */
        OWN_CHOICES
    }

    /** What a viewer gets of a post. */
    public enum Verdict {
        NOTHING,
        /** The post, with no other post inside it. */
        ALONE,
        WITH_ORIGINAL
    }

    private Visibility() {}

    public static Access accessTo(Standing user) {
        if (user.isBlocked()) {
            return Access.NONE;
        }
        return user.blocks() ? Access.PROFILE : Access.ALL;
    }

    /** Her own lists also have those who block her, or she could not undo her choice. */
    public static boolean isListed(Standing user, Listing listing) {
        return listing == Listing.OWN_CHOICES || accessTo(user) != Access.NONE;
    }

    public static boolean mayFollow(Standing user) {
        return accessTo(user) == Access.ALL;
    }

    /** Whether this author's posts belong in her home and ranked feeds. */
    public static boolean isInFeed(Standing author) {
        return author.isSelf() || (author.follows() && !author.mutes() && accessTo(author) == Access.ALL);
    }

    /** For an entry of her home or ranked feed, where mutes and hides count too. */
    public static Verdict inFeed(Viewer viewer, ReadyPost post, PostsWithParts found, Instant now) {
        return isInFeed(Standing.of(viewer, post.author())) ? judge(viewer, post, found, now, true) : Verdict.NOTHING;
    }

    /** For a post on its own, or in its author's timeline. */
    public static Verdict elsewhere(Viewer viewer, ReadyPost post, PostsWithParts found, Instant now) {
        return judge(viewer, post, found, now, false);
    }

    private static Verdict judge(Viewer viewer, ReadyPost post, PostsWithParts found, Instant now, boolean isFeed) {
        if (!maySee(viewer, post, found, now, isFeed)) {
            return Verdict.NOTHING;
        }
        if (found.originalOf(post)
                .filter(original -> maySee(viewer, original, found, now, isFeed))
                .isPresent()) {
            return Verdict.WITH_ORIGINAL;
        }
        return post.isPlainRepost() ? Verdict.NOTHING : Verdict.ALONE;
    }

    /** The same for an entry and for the original inside one. */
    private static boolean maySee(Viewer viewer, ReadyPost post, PostsWithParts found, Instant now, boolean isFeed) {
        Standing author = Standing.of(viewer, post.author());
        boolean isHeldBack = post.isHeldBackAt(now) && !author.isSelf();
        boolean isUnwanted = isFeed && (author.mutes() || viewer.hidden().contains(post.id()));
        return found.hasAuthorOf(post)
                && post.isOfKnownKind()
                && accessTo(author) == Access.ALL
                && !isHeldBack
                && !isUnwanted;
    }
}
