/** Sends a folder's rows to the system in batches, and accounts for every one of them. */
@NullMarked
package dev.tideline.transfer.importing;

import org.jspecify.annotations.NullMarked;
