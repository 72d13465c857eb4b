/** The command line: its options, its help and its exit status. */
@NullMarked
package dev.tideline.transfer.command;

import org.jspecify.annotations.NullMarked;
