/** Stands in for an identity provider: it signs a token for whoever asks. */
@NullMarked
package dev.tideline.local.tokens;

import org.jspecify.annotations.NullMarked;
