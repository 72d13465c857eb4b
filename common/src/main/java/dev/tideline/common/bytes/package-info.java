/** What the JDK lacks for arrays of bytes. */
@NullMarked
package dev.tideline.common.bytes;

import org.jspecify.annotations.NullMarked;
