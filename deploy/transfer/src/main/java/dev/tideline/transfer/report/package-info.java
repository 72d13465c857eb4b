/** What the person at the terminal is told: progress, warnings, and why a run cannot go on. */
@NullMarked
package dev.tideline.transfer.report;

import org.jspecify.annotations.NullMarked;
