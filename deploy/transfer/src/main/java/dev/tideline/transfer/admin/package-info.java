/** The system's {@code /admin} routes, and the waiting that carries a run over overload and restarts. */
@NullMarked
package dev.tideline.transfer.admin;

import org.jspecify.annotations.NullMarked;
