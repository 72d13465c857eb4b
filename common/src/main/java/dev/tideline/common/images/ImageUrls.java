package dev.tideline.common.images;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * Makes the URL of an uploaded image. Rows hold only an image's name, so that all URLs can move to a CDN at once.
 *
 * @param publicUrl the root of the bucket, or of a CDN in front of it, as apps reach it; empty without a store
 */
@ConfigurationProperties("tideline.images")
public record ImageUrls(@DefaultValue("") String publicUrl) {
    public ImageUrls {
        Assert.isTrue(
                publicUrl.matches("(https?://\\S+)?"),
                "TIDELINE_IMAGES_PUBLIC_URL must start with http:// or https://");
        publicUrl = publicUrl.replaceFirst("/+$", "");
    }

    /** Where an image is in the bucket. Nothing outside this folder needs to be public. */
    public static String objectOf(String name) {
        return "images/" + name;
    }

    public boolean areSet() {
        return !publicUrl.isEmpty();
    }

    /** Empty for no image, and on a server that has no store. */
    public Optional<String> of(@Nullable String name) {
        return name != null && areSet() ? Optional.of(publicUrl + "/" + objectOf(name)) : Optional.empty();
    }
}
