/** Real PostgreSQL, Kafka and Redis servers for integration tests, with or without Docker. */
@NullMarked
package dev.tideline.testservers;

import org.jspecify.annotations.NullMarked;
