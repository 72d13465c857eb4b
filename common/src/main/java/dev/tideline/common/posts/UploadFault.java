package dev.tideline.common.posts;

import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;

/** Why an upload cannot be used. */
public enum UploadFault {
    NO_STORE,
    /** Also another user's, so that a key tells nothing to anybody else. */
    UNKNOWN,
    INCOMPLETE;

    /** What the app is told about the field in which it sent the key. */
    public Problem in(String field) {
        return switch (this) {
            case NO_STORE ->
                Problem.badField(
                        field, Problem.Flaw.UNSUPPORTED, "is not supported by this server, which has no image store");
            case UNKNOWN ->
                Problem.badField(
                        field, Problem.Flaw.INVALID, "must be a key that POST /images gave you in the last 7 days");
            case INCOMPLETE ->
                new Problem(
                        Code.UPLOAD_INCOMPLETE,
                        "The store does not have the image of this " + field + ". Upload it first.");
        };
    }
}
