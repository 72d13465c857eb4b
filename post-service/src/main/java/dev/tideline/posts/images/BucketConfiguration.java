package dev.tideline.posts.images;

import dev.tideline.common.images.ImageUrls;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.Assert;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;

/** Connects to the image store, if a bucket is set. */
@Configuration(proxyBeanMethods = false)
class BucketConfiguration {
    @Bean
    @ConditionalOnExpression("!'${tideline.images.bucket:}'.isEmpty()")
    Bucket bucket(StoreSettings settings, ImageUrls urls) {
        Assert.isTrue(urls.areSet(), "TIDELINE_IMAGES_PUBLIC_URL must be set together with TIDELINE_IMAGES_BUCKET");
        return new Bucket(settings, credentials(settings));
    }

    private static AwsCredentialsProvider credentials(StoreSettings settings) {
        return settings.accessKey().isEmpty()
                ? DefaultCredentialsProvider.builder().build()
                : StaticCredentialsProvider.create(
                        AwsBasicCredentials.create(settings.accessKey(), settings.secretKey()));
    }
}
