package dev.tideline.common.hydration;

/** Where a post is shown. */
public enum Place {
    /** The home and ranked feeds. */
    FEED,

    /** An author's timeline, or a post on its own. */
    ELSEWHERE
}
