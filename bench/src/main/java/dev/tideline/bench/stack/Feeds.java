package dev.tideline.bench.stack;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.bench.Progress;
import dev.tideline.bench.Waiting;
import dev.tideline.bench.data.Dataset;
import dev.tideline.bench.data.Habits;
import dev.tideline.bench.data.Users;
import dev.tideline.bench.model.Model;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.timeline.Timeline;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apiguardian.api.API;

/**
 * Puts feeds into Redis as long use would have left them, without the posts of pulled authors. The IDs come
 * from the model, which is quicker than asking Postgres, and the product's own fill stores them.
 */
public final class Feeds {
    private final ProductClient redis;
    private final Dataset data;
    private final Model model;
    /** The depth to which each user's feed was filled, or 0. */
    private final int[] depths;

    public Feeds(ProductClient redis, Dataset data, Model model) {
        this.redis = redis;
        this.data = data;
        this.model = model;
        this.depths = new int[data.graph().size()];
    }

    public static List<Timeline> of(int[] users) {
        return Arrays.stream(users)
                .mapToObj(user -> Timeline.feedOf(Users.id(user)))
                .toList();
    }

    /** To the cap. Leaves alone those that it has filled so before. No post may be on its way. */
    public void fill(int[] users) {
        fill(users, user -> redis.cap());
    }

    /** The same, but only the feeds of those who scroll far go beyond a first fill. */
    @API(status = INTERNAL)
    public void fillAsUsed(int[] users) {
        fill(users, user -> Habits.scrollsFar(user) ? redis.cap() : redis.firstFill());
    }

    private void fill(int[] users, IntUnaryOperator depthOf) {
        int[] lacking = Arrays.stream(users)
                .filter(user -> depths[user] != depthOf.applyAsInt(user))
                .toArray();
        Progress progress = new Progress("feeds filled", lacking.length);
        Arrays.stream(lacking).parallel().forEach(user -> {
            Waiting.until("a feed can be filled", () -> tryToFill(user, depthOf.applyAsInt(user)));
            progress.advance(1);
        });
        Arrays.stream(lacking).forEach(user -> depths[user] = depthOf.applyAsInt(user));
    }

    public void drop(int[] users) {
        redis.timelines().drop(of(users));
        Arrays.stream(users).forEach(user -> depths[user] = 0);
    }

    /** For when Redis has been emptied. */
    public void forget() {
        Arrays.fill(depths, 0);
    }

    public boolean has(int user) {
        return depths[user] > 0;
    }

    /** How many feeds a post by this author goes into. */
    public int audienceOf(int author) {
        return (int) Arrays.stream(data.graph().followersOf(author))
                .filter(this::has)
                .count();
    }

    /** False for a user whose followees have posted too little. */
    public boolean isFull(int user) {
        return redis.timelines()
                .inspect(Timeline.feedOf(Users.id(user)))
                .filter(summary -> summary.size() >= redis.cap())
                .isPresent();
    }

    private boolean tryToFill(int user, int depth) {
        int[] followees = data.graph().followeesOf(user);
        IntStream pushed =
                Arrays.stream(followees).filter(author -> !data.cast().isPulled(author));
        List<PostId> ids =
                model.postsBy(pushed).limit(depth + 1L).mapToObj(PostId::new).toList();
        Slice newest = new Slice(ids, PostId.OLDEST).newest(depth);
        long graphVersion = followees.length;
        return redis.timelines()
                .startFill(Timeline.feedOf(Users.id(user)), Instant.now())
                .map(fill -> fill.finish(newest, graphVersion))
                .orElse(false);
    }
}
