package dev.tideline.common.auth;

import static org.apiguardian.api.API.Status.INTERNAL;

import org.apiguardian.api.API;

/**
 * Who has sent a request: a user, an app's backend, or somebody unknown. That decides in which queue the request waits,
 * and not what it may do.
 */
@API(status = INTERNAL)
public sealed interface Sender {

    /** A user with any of her tokens, or the app's backend acting for her. */
    @API(status = INTERNAL)
    record User(Caller caller) implements Sender {}

    /** The app's backend, acting for nobody. */
    @API(status = INTERNAL)
    record Backend() implements Sender {}

    /** Somebody whom no route will let in. */
    @API(status = INTERNAL)
    record Stranger() implements Sender {}
}
