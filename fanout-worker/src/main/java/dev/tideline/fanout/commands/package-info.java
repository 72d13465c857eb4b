/** What an operator can ask of a worker, on its management port. */
@NullMarked
package dev.tideline.fanout.commands;

import org.jspecify.annotations.NullMarked;
