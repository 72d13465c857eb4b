/**
 * Who is calling: a user with a JWT on the public routes, a service with the shared credential on the internal ones.
 */
@NullMarked
package dev.tideline.common.auth;

import org.jspecify.annotations.NullMarked;
