package dev.tideline.servers.process;

/** Something could not be started. The message says why, in words meant for the person at the terminal. */
public final class StartException extends RuntimeException {
    public StartException(String message) {
        super(message);
    }

    public StartException(String message, Throwable cause) {
        super(message, cause);
    }
}
