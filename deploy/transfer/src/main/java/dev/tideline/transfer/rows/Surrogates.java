package dev.tideline.transfer.rows;

import static org.apiguardian.api.API.Status.INTERNAL;

import org.apiguardian.api.API;

/** Half of a surrogate pair is no character: no decoder gives one, and no encoder can write one. */
@API(status = INTERNAL)
public final class Surrogates {
    private Surrogates() {}

    /** Its index, or -1. */
    public static int firstUnpairedIn(String text) {
        int index = 0;
        while (index < text.length()) {
            int codePoint = text.codePointAt(index);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                return index;
            }
            index += Character.charCount(codePoint);
        }
        return -1;
    }
}
