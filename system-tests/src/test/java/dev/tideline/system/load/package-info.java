/** Measurements of fan-out under load. They are not part of the usual build, and their times fail no test. */
@NullMarked
package dev.tideline.system.load;

import org.jspecify.annotations.NullMarked;
