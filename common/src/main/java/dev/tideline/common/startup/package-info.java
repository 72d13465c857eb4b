/** What every service does before and while it starts. */
@NullMarked
package dev.tideline.common.startup;

import org.jspecify.annotations.NullMarked;
