package dev.tideline.common.problems;

import dev.tideline.common.problems.Problem.Flaw;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.exc.MismatchedInputException;

/** Says why a body could not be read, without quoting it. */
final class UnreadableBodies {

    private UnreadableBodies() {}

    static Problem explain(@Nullable Throwable cause) {
        if (cause instanceof MismatchedInputException mismatch
                && !mismatch.getPath().isEmpty()) {
            var place = mismatch.getPath().get(0);
            String field = Objects.requireNonNullElse(place.getPropertyName(), "[" + place.getIndex() + "]");
            boolean wantsText = mismatch.getTargetType() == String.class;
            return Problem.badField(field, Flaw.INVALID, wantsText ? "must be a string" : "has the wrong type");
        }
        if (cause instanceof StreamConstraintsException) {
            StreamReadConstraints most = StreamReadConstraints.defaults();
            return invalid("The body may nest %d levels deep, and hold names of %d characters and numbers of %d digits."
                    .formatted(most.getMaxNestingDepth(), most.getMaxNameLength(), most.getMaxNumberLength()));
        }
        if (cause instanceof StreamReadException malformed && malformed.getLocation() != null) {
            return invalid("The body is not valid JSON, or repeats a field: see line %d, column %d."
                    .formatted(
                            malformed.getLocation().getLineNr(),
                            malformed.getLocation().getColumnNr()));
        }
        return invalid("The body must be one JSON object.");
    }

    private static Problem invalid(String detail) {
        return new Problem(Code.INVALID_REQUEST, detail);
    }
}
