/** From the outbox to the feeds, while parts fail. */
@NullMarked
package dev.tideline.system.pipeline;

import org.jspecify.annotations.NullMarked;
