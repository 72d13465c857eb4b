/** Uploads, the images made of them, and their removal. No byte of either passes through the service. */
@NullMarked
package dev.tideline.posts.images;

import org.jspecify.annotations.NullMarked;
