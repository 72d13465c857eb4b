/** The demo page, used in a real Chromium. */
@NullMarked
package dev.tideline.system.browser;

import org.jspecify.annotations.NullMarked;
