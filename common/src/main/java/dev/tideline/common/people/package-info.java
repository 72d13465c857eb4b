/** What follow-service tells the other services about users and their relations. */
@NullMarked
package dev.tideline.common.people;

import org.jspecify.annotations.NullMarked;
