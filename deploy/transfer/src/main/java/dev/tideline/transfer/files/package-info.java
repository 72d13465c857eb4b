/** Finds the files in a folder, and reads their rows one at a time: CSV or JSON Lines, plain or gzipped. */
@NullMarked
package dev.tideline.transfer.files;

import org.jspecify.annotations.NullMarked;
