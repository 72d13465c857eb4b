/** Three forms that a cached post could have, from the bytes in Redis to the bytes of a reply. */
@NullMarked
package dev.tideline.bench.encodings;

import org.jspecify.annotations.NullMarked;
