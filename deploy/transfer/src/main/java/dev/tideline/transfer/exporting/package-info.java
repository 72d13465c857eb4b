/** Writes what the system holds as the files that an import reads. */
@NullMarked
package dev.tideline.transfer.exporting;

import org.jspecify.annotations.NullMarked;
