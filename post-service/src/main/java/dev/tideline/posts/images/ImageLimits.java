package dev.tideline.posts.images;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/** @param image the largest image */
@ConfigurationProperties("tideline.limits")
record ImageLimits(@DefaultValue("10MB") DataSize image) {
    ImageLimits {
        Assert.isTrue(image.toBytes() > 0, "TIDELINE_LIMITS_IMAGE must be positive");
    }
}
