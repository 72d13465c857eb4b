package dev.tideline.follows.transfer;

import org.jspecify.annotations.Nullable;

/** A row of the file {@code hidden}: a subject and an external ID. */
record HiddenRow(@Nullable String user, @Nullable String post) {}
