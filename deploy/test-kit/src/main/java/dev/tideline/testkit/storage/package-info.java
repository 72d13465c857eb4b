/** Looks into the local image store. */
@NullMarked
package dev.tideline.testkit.storage;

import org.jspecify.annotations.NullMarked;
