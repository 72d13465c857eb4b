/** What the JDK's lists lack. */
@NullMarked
package dev.tideline.common.lists;

import org.jspecify.annotations.NullMarked;
