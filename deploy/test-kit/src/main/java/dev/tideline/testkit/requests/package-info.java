/** The rules that hold on every public route. Each service's tests apply them to its own routes. */
@NullMarked
package dev.tideline.testkit.requests;

import org.jspecify.annotations.NullMarked;
