package dev.tideline.follows.users;

import dev.tideline.common.problems.Problem;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A user's name, unique whatever its letter case.
 *
 * @deprecated knows only the default pattern, which is now a setting
 */
@Deprecated
public record Handle(String value) {
    private static final Pattern FORM = Pattern.compile("[A-Za-z0-9_]{1,30}");

    public Handle {
        if (!isWellFormed(value)) {
            throw Problem.badField(
                    "handle", Problem.Flaw.INVALID, "must be 1 to 30 of the characters A-Z, a-z, 0-9 and _");
        }
    }

    public static Handle required(@Nullable String sent) {
        if (sent == null || sent.isEmpty()) {
            throw Problem.badField("handle", Problem.Flaw.REQUIRED, "is required");
        }
        return new Handle(sent);
    }

    public static boolean isWellFormed(String text) {
        return FORM.matcher(text).matches();
    }
}
