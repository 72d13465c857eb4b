/** What each page must hold. */
@NullMarked
package dev.tideline.bench.model;

import org.jspecify.annotations.NullMarked;
