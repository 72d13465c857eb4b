package dev.tideline.feeds.live;

/**
 * How many live feeds one process has room for.
 *
 * @param listBytes the heap for the lists of who reads whom, which grow with the readers' follows
 */
record Room(long streams, long listBytes) {}
