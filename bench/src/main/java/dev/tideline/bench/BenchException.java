package dev.tideline.bench;

/** The run cannot go on, or its figures would be worthless. The message is for the person at the terminal. */
public final class BenchException extends RuntimeException {
    public BenchException(String message) {
        super(message);
    }

    public BenchException(String message, Throwable cause) {
        super(message, cause);
    }
}
