package dev.tideline.system.checker;

import dev.tideline.system.client.Page;
import org.jspecify.annotations.Nullable;

/**
 * What never changes about a post.
 *
 * @param label the start of each of its texts; null for a plain repost
 */
record Posted(
        long id,
        long author,
        @Nullable String label,
        @Nullable Posted original) {
    private static final String BEFORE_VERSION = ", version ";

    static String text(String label, int version) {
        return label + BEFORE_VERSION + version;
    }

    /** The post as a page describes it, which may be before its author has had the reply. */
    static Posted shownAs(Page.Entry entry) {
        return new Posted(
                entry.id(),
                entry.author(),
                entry.text() == null
                        ? null
                        : entry.text().substring(0, entry.text().indexOf(BEFORE_VERSION)),
                entry.original() == null ? null : shownAs(entry.original()));
    }

    static int versionOf(String text) {
        return Integer.parseInt(text.substring(text.indexOf(BEFORE_VERSION) + BEFORE_VERSION.length()));
    }

    /** The post that this one stands for: the original of a plain repost, and otherwise itself. */
    Posted root() {
        return label == null && original != null ? original : this;
    }
}
