/** What an operator sees and does. */
@NullMarked
package dev.tideline.system.operating;

import org.jspecify.annotations.NullMarked;
