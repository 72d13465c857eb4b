/** The connection to Redis, which may be away or may have lost anything, and the names of all keys. */
@NullMarked
package dev.tideline.common.redis;

import org.jspecify.annotations.NullMarked;
