/** Snowflake IDs: their types, and how a process issues them without ever repeating one. */
@NullMarked
package dev.tideline.common.ids;

import org.jspecify.annotations.NullMarked;
