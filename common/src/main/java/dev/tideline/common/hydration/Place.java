package dev.tideline.common.hydration;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Post;

/** Where a post is shown, which decides what keeps it from a viewer. */
public enum Place {
    /** The home and ranked feeds, where mutes and hides count too. */
    FEED,
    /** An author's timeline, or a post on its own. */
    ELSEWHERE;

    /** Whether a post may be an entry here. */
    boolean lists(Viewer viewer, Post post) {
        return (this == ELSEWHERE || viewer.reads(post.author())) && admits(viewer, post.id(), post.author());
    }

    /** Whether it may be seen here at all, as an entry or inside another post. */
    boolean admits(Viewer viewer, PostId post, UserId author) {
        return !viewer.hasBlockWith(author)
                && (this == ELSEWHERE
                        || !(viewer.muted().contains(author) || viewer.hidden().contains(post)));
    }
}
