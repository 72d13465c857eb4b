/** The one structure behind feeds and authors' recent posts: a capped sorted set of IDs with a floor. */
@NullMarked
package dev.tideline.common.timeline;

import org.jspecify.annotations.NullMarked;
