/** How the public routes read what clients send: bodies, text, IDs and page sizes. */
@NullMarked
package dev.tideline.common.requests;

import org.jspecify.annotations.NullMarked;
