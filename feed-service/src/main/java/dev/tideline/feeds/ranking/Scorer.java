package dev.tideline.feeds.ranking;

import dev.tideline.common.posts.PostReply;
import java.time.Duration;

/** Says how much a reader wants to see a post. To rank otherwise, declare a {@code @Primary} bean of this type. */
public interface Scorer {
    /**
     * A post, and what is known about it.
     *
     * @param mutual whether its author and the reader follow each other
     * @param postsByAuthor how many of the candidates are by its author, this one included
     */
    record Candidate(PostReply post, Duration age, boolean mutual, int postsByAuthor) {}

    /** Higher comes first; of equal scores, the newer post. */
    double score(Candidate candidate);
}
