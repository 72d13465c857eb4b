package dev.tideline.feeds.ranking;

import org.springframework.stereotype.Component;

/** A fixed formula, in hours: a post counts as younger for a mutual follow, and for an author who posts rarely. */
@Component
class Formula implements Scorer {
    private static final double MUTUAL_HOURS = 3;
    private static final double RARITY_HOURS = 6;
    private static final double MILLIS_AN_HOUR = 3_600_000;

    @Override
    public double score(Candidate candidate) {
        return (candidate.mutual() ? MUTUAL_HOURS : 0)
                + RARITY_HOURS / candidate.postsByAuthor()
                - candidate.age().toMillis() / MILLIS_AN_HOUR;
    }
}
