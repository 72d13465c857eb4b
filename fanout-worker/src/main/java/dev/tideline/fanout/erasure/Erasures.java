package dev.tideline.fanout.erasure;

import dev.tideline.common.background.Lull;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.redis.Keys;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.RedisUnavailableException;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.Timelines;
import dev.tideline.fanout.lanes.Lanes;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Erases deleted accounts step by step, in both databases, the image store and Redis. An account stays on
 * follow-service's list until the last step here, and every step can be repeated. So after a crash any worker goes on
 * from what is left. One worker does this; a second one doing it too would be harmless.
 */
@Component
class Erasures {
    private static final Logger log = LoggerFactory.getLogger(Erasures.class);

    /** Then the next account gets its turn, so that one with millions of followers holds up no other. */
    private static final int STEPS_A_TURN = 20;

    private final Lanes lanes;
    private final PeopleApi people;
    private final PostsApi posts;
    private final Timelines timelines;
    private final Redis redis;
    private final Lull lull;
    private final Lull.Poll poll;

    Erasures(Lanes lanes, PeopleApi people, PostsApi posts, Timelines timelines, Redis redis, Lull lull) {
        this.lull = lull;
        this.poll = lull.newPoll();
        this.lanes = lanes;
        this.people = people;
        this.posts = posts;
        this.timelines = timelines;
        this.redis = redis;
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void goOn() {
        if (!poll.isDue()) {
            return;
        }
        try {
            if (lanes.holdsFirstPartition()) {
                people.deletedUsers().forEach(this::takeTurn);
            }
        } catch (Problem e) {
            log.debug("The deleted accounts are not known: {}", e.getMessage());
        }
    }

    private void takeTurn(UserId account) {
        lull.noteWork();
        try {
            boolean relationsAreGone = IntStream.range(0, STEPS_A_TURN).anyMatch(step -> people.eraseSome(account));
            if (erasePosts(account) == PostsApi.Erased.EVERYTHING && relationsAreGone) {
                timelines.drop(
                        List.of(Timeline.feedOf(account), Timeline.postsBy(account), Timeline.heldBackOf(account)));
                redis.session().delete(List.of(Keys.profile(account), Keys.rankings(account), Keys.deepening(account)));
                people.finishErasing(account);
                log.info("The account {} is erased", account);
            }
        } catch (Problem | RedisUnavailableException e) {
            log.warn("The erasure of the account {} waits: {}", account, e.getMessage());
        }
    }

    private PostsApi.Erased erasePosts(UserId account) {
        return Stream.generate(() -> posts.eraseSome(account))
                .limit(STEPS_A_TURN)
                .filter(erased -> erased != PostsApi.Erased.SOME_ROWS)
                .findFirst()
                .orElse(PostsApi.Erased.SOME_ROWS);
    }
}
