package dev.tideline.common.hydration;

/** Where a post is shown: in a feed, or anywhere else. Mutes and hides count only in a feed. */
public enum Place {
    /** The home and ranked feeds. */
    FEED,

    /** An author's timeline, or a post on its own. */
    ELSEWHERE
}
