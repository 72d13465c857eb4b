package dev.tideline.common.ids;

/** Reads IDs from the decimal text in which they travel. */
public final class Ids {

    private Ids() {}

    /** Takes ASCII digits only, unlike {@link Long#parseLong}, which also takes signs and other scripts. */
    public static long parse(String text) {
        if (!text.chars().allMatch(c -> c >= '0' && c <= '9')) {
            throw new NumberFormatException("An ID has only digits");
        }
        return Long.parseLong(text);
    }
}
