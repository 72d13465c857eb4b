package dev.tideline.common.events;

/** A Kafka topic. Each kind of work has its own, so that none waits behind another. */
public enum Lane {
    INVALIDATIONS("tideline.invalidations"),
    POSTS("tideline.posts"),
    /** Parts of a large audience, for those readers who are online. */
    ONLINE_CHUNKS("tideline.online-chunks"),
    /** The same parts, for everybody. */
    CHUNKS("tideline.chunks"),
    FEED_WORK("tideline.feed-work"),
    DEAD_LETTERS("tideline.dead-letters");

    private final String topic;

    Lane(String topic) {
        this.topic = topic;
    }

    /** Also the name of its consumer group. */
    public String topic() {
        return topic;
    }
}
