/** A real S3-compatible object store: S3Proxy, from its Maven artifact. */
@NullMarked
package dev.tideline.servers.storage;

import org.jspecify.annotations.NullMarked;
