/** The command that runs a stack in the foreground and keeps it running. */
@NullMarked
package dev.tideline.local.launcher;

import org.jspecify.annotations.NullMarked;
