/** Erases deleted accounts from both databases, Redis and the image store. */
@NullMarked
package dev.tideline.fanout.erasure;

import org.jspecify.annotations.NullMarked;
