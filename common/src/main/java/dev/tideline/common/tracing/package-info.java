/** Carries a trace through the outbox and Kafka. */
@NullMarked
package dev.tideline.common.tracing;

import org.jspecify.annotations.NullMarked;
