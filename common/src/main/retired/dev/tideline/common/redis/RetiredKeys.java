package dev.tideline.common.redis;

import dev.tideline.common.ids.UserId;

/** Released methods of {@link Keys} that the product no longer calls. */
@SuppressWarnings("InlineMeSuggester") // Nothing replaces them.
abstract class RetiredKeys {

    /** @deprecated nothing is stored there */
    @Deprecated
    public static String activeFollowers(UserId author) {
        return "followers:" + author + ":all";
    }

    /** @deprecated nothing is stored there */
    @Deprecated
    public static String activeFollowers(UserId author, long from, long until) {
        return "followers:" + author + ":" + from + "-" + until;
    }

    /** @deprecated nothing is stored there */
    @Deprecated
    public static String chunkStarts(UserId author) {
        return "followers:" + author + ":chunks";
    }
}
