/** The results, as tables, as JSON and as a chart. */
@NullMarked
package dev.tideline.bench.report;

import org.jspecify.annotations.NullMarked;
