/** What the services tell the workers through Kafka. */
@NullMarked
package dev.tideline.common.events;

import org.jspecify.annotations.NullMarked;
