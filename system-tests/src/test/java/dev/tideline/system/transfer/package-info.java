/** The import and export tool, as the archive has it, against a whole stack. */
@NullMarked
package dev.tideline.system.transfer;

import org.jspecify.annotations.NullMarked;
