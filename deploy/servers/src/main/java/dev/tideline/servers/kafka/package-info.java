/** A real single-node Kafka broker, from its Maven artifacts. */
@NullMarked
package dev.tideline.servers.kafka;

import org.jspecify.annotations.NullMarked;
