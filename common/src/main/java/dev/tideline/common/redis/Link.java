package dev.tideline.common.redis;

import io.lettuce.core.api.async.RedisAsyncCommands;

/**
 * A connection to one Redis primary, with the {@linkplain Session#mark mark} that the server had when it was last
 * probed.
 *
 * @param mark the start of its replication ID, plus the {@link Generation}
 * @param settled whether it has been answering for long enough to be read from
 */
record Link(Connection connection, int mark, boolean settled, SharedBarrier barrier) {

    Link inGeneration(long generation) {
        return new Link(connection, mark + Long.hashCode(generation), settled, barrier);
    }

    RedisAsyncCommands<String, byte[]> commands() {
        return connection.commands().async();
    }
}
