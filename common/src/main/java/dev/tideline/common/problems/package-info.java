/** Errors as clients see them: RFC 9457 problem details with a stable code. */
@NullMarked
package dev.tideline.common.problems;

import org.jspecify.annotations.NullMarked;
