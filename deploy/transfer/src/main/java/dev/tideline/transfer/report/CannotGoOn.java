package dev.tideline.transfer.report;

import static java.util.Objects.requireNonNullElse;
import static org.apiguardian.api.API.Status.INTERNAL;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import org.apiguardian.api.API;

/** Ends the run with status 2. The message is shown as it is, so it names the cause and what to do about it. */
@API(status = INTERNAL)
public final class CannotGoOn extends RuntimeException {
    public CannotGoOn(String message) {
        super(message);
    }

    public CannotGoOn(String message, Throwable cause) {
        super(message, cause);
    }

    /** The attempt is a phrase such as "read users.csv". */
    public static CannotGoOn failedTo(String attempt, IOException cause) {
        return new CannotGoOn("Cannot %s: %s.".formatted(attempt, describe(cause)), cause);
    }

    public static CannotGoOn interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new CannotGoOn("The run was interrupted.", cause);
    }

    /** The message of these exceptions is only a path. */
    private static String describe(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission is denied";
        }
        if (failure instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        if (failure instanceof FileAlreadyExistsException) {
            return "a file is in the way";
        }
        return requireNonNullElse(failure.getMessage(), "it ends too early");
    }
}
