/** Damaged bytes, for the tests of every module's decoders. */
@NullMarked
package dev.tideline.mangling;

import org.jspecify.annotations.NullMarked;
