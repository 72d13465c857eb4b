package dev.tideline.feeds.ranking;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.posts.PostReply;
import dev.tideline.common.problems.Problem;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Puts candidates in order. */
@Component
class Ranker {
    private static final Logger log = LoggerFactory.getLogger(Ranker.class);

    private record Scored(PostReply post, double score) {}

    private final Scorer scorer;
    private final PeopleApi people;
    private final Clock clock;

    Ranker(Scorer scorer, PeopleApi people, Clock clock) {
        this.scorer = scorer;
        this.people = people;
        this.clock = clock;
    }

    List<PostReply> rank(UserId reader, List<PostReply> newestFirst) {
        Map<UserId, Integer> counts = new HashMap<>();
        newestFirst.forEach(post -> counts.merge(authorOf(post), 1, Integer::sum));
        Set<UserId> mutuals = mutuals(reader, counts.keySet());
        Instant now = clock.instant();
        List<PostReply> best = newestFirst.stream()
                .map(post -> new Scorer.Candidate(
                        post,
                        Duration.between(post.createdAt(), now),
                        mutuals.contains(authorOf(post)),
                        counts.getOrDefault(authorOf(post), 1)))
                .map(candidate -> new Scored(candidate.post(), scorer.score(candidate)))
                .sorted(Comparator.comparingDouble(Scored::score).reversed())
                .map(Scored::post)
                .toList();
        return Runs.breakUp(best, Ranker::authorOf);
    }

    /** A ranking without this signal is better than none. */
    private Set<UserId> mutuals(UserId reader, Set<UserId> authors) {
        try {
            return authors.isEmpty() ? Set.of() : people.mutuals(reader, authors);
        } catch (Problem e) {
            log.warn("A feed is ranked without mutual follows: {}", e.getMessage());
            return Set.of();
        }
    }

    private static UserId authorOf(PostReply post) {
        return post.author().id();
    }
}
