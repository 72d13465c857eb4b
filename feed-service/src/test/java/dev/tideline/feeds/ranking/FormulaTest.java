package dev.tideline.feeds.ranking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Profile;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostReply;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulaTest {
    private static final Profile AUTHOR = new Profile(new UserId(1), "author", null, null);
    private static final PostReply POST =
            PostReply.of(new Post(new PostId(1), AUTHOR.id(), "text", null, Instant.EPOCH, Instant.EPOCH), AUTHOR);

    @ParameterizedTest
    @CsvSource({"0, false, 1, 6", "0, false, 12, 0.5", "0, true, 12, 3.5", "90, false, 2, 1.5", "525600, true, 1, -8751"
    })
    void aScoreIsTheDocumentedFormula(long minutes, boolean mutual, int postsByAuthor, double score) {
        assertThat(new Formula().score(new Scorer.Candidate(POST, Duration.ofMinutes(minutes), mutual, postsByAuthor)))
                .isEqualTo(score);
    }
}
