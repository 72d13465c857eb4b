/** The transactional outbox: an event is stored with the change that it announces, and relayed to Kafka afterwards. */
@NullMarked
package dev.tideline.common.outbox;

import org.jspecify.annotations.NullMarked;
