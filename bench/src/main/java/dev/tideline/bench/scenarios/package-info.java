/** What is measured, a class for each question. */
@NullMarked
package dev.tideline.bench.scenarios;

import org.jspecify.annotations.NullMarked;
