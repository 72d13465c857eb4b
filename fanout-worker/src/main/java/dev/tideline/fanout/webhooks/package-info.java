/** Posts public events to the app's backend, signed as Standard Webhooks specifies. */
@NullMarked
package dev.tideline.fanout.webhooks;

import org.jspecify.annotations.NullMarked;
