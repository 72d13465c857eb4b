package dev.tideline.follows.users;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * Which handles are allowed.
 *
 * @param handle the regular expression that a whole handle must match
 */
@ConfigurationProperties("tideline.limits")
record HandleSettings(@DefaultValue(USUAL) String handle) {
    static final String USUAL = "[A-Za-z0-9_]{1,30}";

    HandleSettings {
        Assert.hasText(handle, "TIDELINE_LIMITS_HANDLE must not be empty");
        try {
            var unused = Pattern.compile(handle);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("TIDELINE_LIMITS_HANDLE must be a regular expression, such as %s: %s"
                    .formatted(USUAL, e.getDescription()));
        }
    }
}
