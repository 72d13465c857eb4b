/** Gives out posts as the rows that an import takes. */
@NullMarked
package dev.tideline.posts.exporting;

import org.jspecify.annotations.NullMarked;
