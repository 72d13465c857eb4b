/** What follows from a record's components, so that a new field is named once. */
@NullMarked
package dev.tideline.common.records;

import org.jspecify.annotations.NullMarked;
