/** The cached views of posts and people, and what makes each of them stale. */
@NullMarked
package dev.tideline.common.lookups;

import org.jspecify.annotations.NullMarked;
