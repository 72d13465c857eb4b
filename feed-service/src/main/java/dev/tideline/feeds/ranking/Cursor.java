package dev.tideline.feeds.ranking;

import dev.tideline.common.problems.Problem;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place in one saved ranking. */
record Cursor(long ranking, int position) {
    private static final Pattern FORM = Pattern.compile("([0-9a-f]{16})-([0-9]{1,9})");

    static Cursor parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw Problem.badField("cursor", Problem.Flaw.INVALID, "must be the next of an earlier page");
        }
        return new Cursor(HexFormat.fromHexDigitsToLong(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(ranking) + "-" + position;
    }
}
