/** Rules about the shape of the code, checked on the compiled services. */
@NullMarked
package dev.tideline.system.architecture;

import org.jspecify.annotations.NullMarked;
