package dev.tideline.transfer.importing;

/**
 * What became of a file's rows.
 *
 * @param repeated rows that say the same as an earlier one, and share its fate
 */
record Tally(long added, long existing, long repeated, long rejected) {
    static final Tally NONE = new Tally(0, 0, 0, 0);
    static final Tally ONE_ADDED = new Tally(1, 0, 0, 0);
    static final Tally ONE_REPEATED = new Tally(0, 0, 1, 0);
    static final Tally ONE_REJECTED = new Tally(0, 0, 0, 1);

    Tally plus(Tally other) {
        return new Tally(
                added + other.added, existing + other.existing, repeated + other.repeated, rejected + other.rejected);
    }

    long rows() {
        return added + existing + repeated + rejected;
    }
}
