/** Takes events off Kafka and hands them to their handlers, for as long as that takes. */
@NullMarked
package dev.tideline.fanout.lanes;

import org.jspecify.annotations.NullMarked;
