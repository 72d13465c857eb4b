package dev.tideline.testservers;

import dev.tideline.testservers.TestServers.Database;

/** Starts servers that end with this JVM. Each method returns the server's address once it answers. */
interface ServerSource {
    Database startPostgres();

    String startKafka();

    String startRedis();
}
