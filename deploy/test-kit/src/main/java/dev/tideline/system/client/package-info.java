/** An app's view of Tideline: HTTP and JSON, and none of the product's code. */
@NullMarked
package dev.tideline.system.client;

import org.jspecify.annotations.NullMarked;
