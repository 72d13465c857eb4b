package dev.tideline.fanout.watermark;

import dev.tideline.common.events.Lane;
import dev.tideline.common.events.LaneOffsets;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.redis.RedisUnavailableException;
import dev.tideline.common.timeline.Watermark;
import dev.tideline.fanout.lanes.Lanes;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Follows an ID through the pipeline, and publishes it when nothing up to it is left on the way.
 *
 * <p>post-service names an ID up to which all posts are in Kafka. When the workers have passed what the post lane held
 * just after that, each of those posts is delivered or cut into chunks. When they have then passed what the chunk lane
 * held, all are delivered. One worker does this; a second one doing it too would be harmless.
 */
@Component
@Import(LaneOffsets.class)
class WatermarkKeeper {
    private static final Logger log = LoggerFactory.getLogger(WatermarkKeeper.class);

    private final Lanes lanes;
    private final LaneOffsets offsets;
    private final PostsApi posts;
    private final Watermark watermark;
    private final PendingWatermarks inPostLane = new PendingWatermarks();
    private final PendingWatermarks inChunkLane = new PendingWatermarks();

    WatermarkKeeper(Lanes lanes, LaneOffsets offsets, PostsApi posts, Watermark watermark) {
        this.lanes = lanes;
        this.offsets = offsets;
        this.posts = posts;
        this.watermark = watermark;
    }

    @Scheduled(fixedDelay = 400)
    void advance() {
        if (!lanes.holdsFirstPartition()) {
            return;
        }
        try {
            PostId announced = posts.announced();
            inPostLane.add(announced, offsets.written(Lane.POSTS));
            passed(inPostLane, Lane.POSTS).ifPresent(id -> inChunkLane.add(id, offsets.written(Lane.CHUNKS)));
            passed(inChunkLane, Lane.CHUNKS).ifPresent(watermark::publish);
        } catch (Problem | RedisUnavailableException e) {
            log.debug("The watermark waits: {}", e.getMessage());
        }
    }

    private Optional<PostId> passed(PendingWatermarks pending, Lane lane) {
        return pending.newest().flatMap(written -> pending.passedBy(offsets.handled(lane, written)));
    }
}
