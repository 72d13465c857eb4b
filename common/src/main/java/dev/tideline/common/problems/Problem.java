package dev.tideline.common.problems;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Ends a request with an error reply. The message goes to the client, and never repeats what a user sent. */
public final class Problem extends RuntimeException {

    /** What is wrong with one field, parameter or header. */
    public enum Flaw {
        REQUIRED,
        INVALID,
        TOO_LONG,
        OUT_OF_RANGE,
        UNSUPPORTED;

        @JsonValue
        String wireName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record FieldError(String field, Flaw code) {}

    private final Code code;
    private final List<FieldError> errors;

    public Problem(Code code, String detail) {
        this(code, detail, List.of(), null);
    }

    private Problem(Code code, String detail, List<FieldError> errors, @Nullable Throwable cause) {
        super(detail, cause, false, false);
        this.code = code;
        this.errors = errors;
    }

    /** A 400 whose detail is the field's name followed by the rule, such as "must be a number". */
    public static Problem badField(String field, Flaw flaw, String rule) {
        return new Problem(Code.INVALID_REQUEST, field + " " + rule + ".", List.of(new FieldError(field, flaw)), null);
    }

    public static Problem badId(String field) {
        return badField(field, Flaw.INVALID, "must be an ID: a whole number below 2^63");
    }

    public static Problem unavailable(String what, @Nullable Throwable cause) {
        return new Problem(Code.UNAVAILABLE, what + " is unavailable. Try again shortly.", List.of(), cause);
    }

    public static Problem profileRequired() {
        return new Problem(Code.PROFILE_REQUIRED, "Create a profile with PUT /users/me first.");
    }

    public Code code() {
        return code;
    }

    public List<FieldError> errors() {
        return errors;
    }
}
