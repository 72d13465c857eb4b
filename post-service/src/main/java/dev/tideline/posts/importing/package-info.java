/** Takes in an app's old posts, a batch at a time. {@link Importer} tells the story. */
@NullMarked
package dev.tideline.posts.importing;

import org.jspecify.annotations.NullMarked;
