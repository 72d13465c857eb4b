/** Who may see which posts and which people. Every route of every service asks here. */
@NullMarked
package dev.tideline.common.visibility;

import org.jspecify.annotations.NullMarked;
