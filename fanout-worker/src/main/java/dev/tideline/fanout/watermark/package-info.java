/** Works out up to which ID all posts are delivered. */
@NullMarked
package dev.tideline.fanout.watermark;

import org.jspecify.annotations.NullMarked;
