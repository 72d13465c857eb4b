/** The tables and their columns, and the rules that turn a file's cells into a row for the server. */
@NullMarked
package dev.tideline.transfer.rows;

import org.jspecify.annotations.NullMarked;
