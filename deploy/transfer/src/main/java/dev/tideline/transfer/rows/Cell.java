package dev.tideline.transfer.rows;

import static org.apiguardian.api.API.Status.INTERNAL;

import org.apiguardian.api.API;

/** A value as a file has it. */
@API(status = INTERNAL)
public record Cell(Form form, String text) {
    public enum Form {
        /** From CSV, which has no types. */
        UNTYPED,
        STRING,
        NUMBER,
        /** An object, an array or a boolean. */
        OTHER_JSON
    }
}
