/** An app's own JSON on posts and users, which Tideline keeps and never looks into. */
@NullMarked
package dev.tideline.common.data;

import org.jspecify.annotations.NullMarked;
