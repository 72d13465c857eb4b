/** The one cache-aside mechanism, with leases, for every value that Redis holds on Postgres's behalf. */
@NullMarked
package dev.tideline.common.cache;

import org.jspecify.annotations.NullMarked;
