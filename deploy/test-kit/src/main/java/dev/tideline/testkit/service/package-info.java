/** Runs one service in the test's own JVM, on real servers. */
@NullMarked
package dev.tideline.testkit.service;

import org.jspecify.annotations.NullMarked;
