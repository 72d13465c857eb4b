/** What post-service and follow-service share to import and export rows. */
@NullMarked
package dev.tideline.common.transfer;

import org.jspecify.annotations.NullMarked;
