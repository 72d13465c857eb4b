package dev.tideline.posts.publish;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.requests.Fields;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * The limits on what a post says.
 *
 * @param text the most characters in a post, as a person counts them
 * @param textSize the most bytes of UTF-8 in its text, and in its link
 * @param link the most characters in a link
 */
@ConfigurationProperties("tideline.limits")
public record PostLimits(
        @DefaultValue("500") int text,
        @DefaultValue("16KB") DataSize textSize,
        @DefaultValue("2048") int link) {
    private static final int ALT_CHARACTERS = 1_500;

    public PostLimits {
        Assert.isTrue(text > 0, "TIDELINE_LIMITS_TEXT must be at least 1");
        Assert.isTrue(textSize.toBytes() > 0, "TIDELINE_LIMITS_TEXT_SIZE must be positive");
        Assert.isTrue(link > 0, "TIDELINE_LIMITS_LINK must be at least 1");
    }

    /** Null for an unset text. */
    public @Nullable String checkText(@Nullable String sent) {
        return Fields.text("text", sent, text, textSize);
    }

    /** Null for an unset link. */
    public @Nullable String checkLink(@Nullable String sent) {
        return Links.check(sent, this);
    }

    /** Null for an unset description of a picture. */
    @API(status = INTERNAL)
    public @Nullable String checkAlt(String field, @Nullable String sent) {
        return Fields.text(field, sent, ALT_CHARACTERS, textSize);
    }
}
