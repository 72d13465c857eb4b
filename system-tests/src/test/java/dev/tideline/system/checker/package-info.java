/**
 * Runs seeded histories through the public API, and compares every page with a naive model. See {@link FeedChecker}.
 */
@NullMarked
package dev.tideline.system.checker;

import org.jspecify.annotations.NullMarked;
