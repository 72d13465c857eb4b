package dev.tideline.common.requests;

import dev.tideline.common.problems.Problem;
import dev.tideline.common.problems.Problem.Flaw;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * The limits that all public routes share.
 *
 * @param body the largest request body
 * @param page the most entries in one page
 */
@ConfigurationProperties("tideline.limits")
public record RequestLimits(
        @DefaultValue("64KB") DataSize body,
        @DefaultValue("100") int page) {

    private static final int USUAL_PAGE = 20;
    private static final Pattern SMALL_NUMBER = Pattern.compile("[0-9]{1,9}");

    public RequestLimits {
        Assert.isTrue(body.toBytes() > 0 && body.toMegabytes() < 1024, "TIDELINE_LIMITS_BODY must be 1B to 1023MB");
        Assert.isTrue(page > 0, "TIDELINE_LIMITS_PAGE must be at least 1");
    }

    /** Reads the query parameter {@code limit}. */
    public int pageSize(@Nullable String limit) {
        if (limit == null || limit.isEmpty()) {
            return Math.min(USUAL_PAGE, page);
        }
        String rule = "must be a whole number from 1 to " + page;
        if (!SMALL_NUMBER.matcher(limit).matches()) {
            throw Problem.badField("limit", Flaw.INVALID, rule);
        }
        int size = Integer.parseInt(limit);
        if (size < 1 || size > page) {
            throw Problem.badField("limit", Flaw.OUT_OF_RANGE, rule);
        }
        return size;
    }
}
