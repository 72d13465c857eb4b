/** What Tideline's processes tell one another through Kafka. */
@NullMarked
package dev.tideline.common.events;

import org.jspecify.annotations.NullMarked;
