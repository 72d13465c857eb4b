/** Released classes from when workers remembered each author's followers. */
@NullMarked
package dev.tideline.fanout.followers;

import org.jspecify.annotations.NullMarked;
