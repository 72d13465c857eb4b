package dev.tideline.posts.images;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * The S3-compatible store.
 *
 * @param bucket empty turns images off
 * @param endpoint where this service reaches the store; empty for AWS
 * @param uploadEndpoint where apps reach it, if that is elsewhere
 * @param accessKey empty leaves the credentials to the AWS SDK, as for a role
 * @param publicAcl whether each image is made public by an ACL, for stores that have no bucket policies
 * @param uploadWithin how long an app has to start an upload
 */
@ConfigurationProperties("tideline.images")
record StoreSettings(
        @DefaultValue("") String bucket,
        @DefaultValue("") String endpoint,
        @DefaultValue("") String uploadEndpoint,
        @DefaultValue("us-east-1") String region,
        @DefaultValue("") String accessKey,
        @DefaultValue("") String secretKey,
        @DefaultValue("false") boolean publicAcl,
        @DefaultValue("15m") Duration uploadWithin) {
    StoreSettings {
        Assert.isTrue(
                endpoint.matches("(https?://\\S+)?"), "TIDELINE_IMAGES_ENDPOINT must start with http:// or https://");
        Assert.isTrue(
                uploadEndpoint.matches("(https?://\\S+)?"),
                "TIDELINE_IMAGES_UPLOAD_ENDPOINT must start with http:// or https://");
        Assert.hasText(region, "TIDELINE_IMAGES_REGION must not be empty");
        Assert.isTrue(
                accessKey.isEmpty() == secretKey.isEmpty(),
                "TIDELINE_IMAGES_ACCESS_KEY and TIDELINE_IMAGES_SECRET_KEY must be set together");
        Assert.isTrue(
                uploadWithin.toSeconds() > 0 && uploadWithin.toDays() < 7,
                "TIDELINE_IMAGES_UPLOAD_WITHIN must be at least a second, and under 7 days");
        uploadEndpoint = uploadEndpoint.isEmpty() ? endpoint : uploadEndpoint;
    }

    @Override
    public String toString() {
        return "StoreSettings[credentials hidden]";
    }
}
