/** Who is calling: a user with a JWT, an app's backend with a server key, another service, or an operator. */
@NullMarked
package dev.tideline.common.auth;

import org.jspecify.annotations.NullMarked;
