/** Gets the data into Postgres, and keeps it for the next run. */
@NullMarked
package dev.tideline.bench.loading;

import org.jspecify.annotations.NullMarked;
