/** Where images are served from. */
@NullMarked
package dev.tideline.common.images;

import org.jspecify.annotations.NullMarked;
