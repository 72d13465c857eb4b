package dev.tideline.common.events;

/** A Kafka topic. Each kind of work has its own, so that none waits behind another. */
public enum Lane {
    INVALIDATIONS(Lane.INVALIDATIONS_TOPIC),
    POSTS(Lane.POSTS_TOPIC),
    FEED_WORK(Lane.FEED_WORK_TOPIC),
    DEAD_LETTERS("tideline.dead-letters");

    public static final String INVALIDATIONS_TOPIC = "tideline.invalidations";
    public static final String POSTS_TOPIC = "tideline.posts";
    public static final String FEED_WORK_TOPIC = "tideline.feed-work";

    private final String topic;

    Lane(String topic) {
        this.topic = topic;
    }

    public String topic() {
        return topic;
    }
}
