/** The command line, and the course of a run. */
@NullMarked
package dev.tideline.bench.command;

import org.jspecify.annotations.NullMarked;
