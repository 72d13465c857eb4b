package dev.tideline.posts.images;

import dev.tideline.common.images.ImageUrls;
import dev.tideline.common.internal.Breaker;
import dev.tideline.common.problems.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.S3Configuration;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.MetadataDirective;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.ObjectCannedACL;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.presigner.S3Presigner;
import software.amazon.awssdk.services.s3.presigner.model.PresignedPutObjectRequest;

/** Makes the calls to the image store. One that fails throws an {@code unavailable} problem. */
final class Bucket implements AutoCloseable {
    /** An image never changes, so the only reason for a cache to let go of it is that it may have been deleted. */
    private static final String CACHE_CONTROL = "public, max-age=604800, immutable";

    /** For a call with all its attempts. The sweeper's transaction and the gateway each allow 20 s. */
    private static final Duration TIMEOUT = Duration.ofSeconds(8);

    /**
     * Leaves time to try again after a connection has gone silent. It is not for a copy, which may be slow, and whose
     * abandoned attempt could overwrite the image once it is in use.
     */
    private static final AwsRequestOverrideConfiguration QUICK = AwsRequestOverrideConfiguration.builder()
            .apiCallAttemptTimeout(Duration.ofSeconds(3))
            .build();

    record Permit(String url, Instant expiresAt) {}

    /** An object's length, and its format if it is a picture. */
    record Glance(long bytes, Optional<Format> format) {}

    private final StoreSettings settings;
    private final AwsCredentialsProvider credentials;
    private final Breaker breaker = new Breaker("The image store", io.micrometer.core.instrument.Clock.SYSTEM);
    private final S3Client store;
    private final S3Presigner presigner;

    Bucket(StoreSettings settings, AwsCredentialsProvider credentials) {
        this.settings = settings;
        this.credentials = credentials;
        this.store = client(settings, credentials);
        this.presigner = presigner(settings, credentials);
    }

    /**
     * Signs a {@code PUT} of exactly this type and length. It needs no call to the store. A signature ends with the
     * credentials that made it, and a role's may have only minutes left.
     */
    Permit permit(Upload upload) {
        AwsCredentials signer = sign(credentials::resolveCredentials);
        PresignedPutObjectRequest signed =
                sign(() -> presigner.presignPutObject(request -> request.signatureDuration(settings.uploadWithin())
                        .putObjectRequest(put -> put.bucket(settings.bucket())
                                .key(Upload.objectOf(upload.key()))
                                .contentType(upload.contentType())
                                .contentLength(upload.bytes())
                                .overrideConfiguration(signing ->
                                        signing.credentialsProvider(StaticCredentialsProvider.create(signer))))));
        Instant expiresAt =
                signer.expirationTime().filter(signed.expiration()::isAfter).orElse(signed.expiration());
        return new Permit(signed.url().toString(), expiresAt);
    }

    /** Reads just the start of an object. Empty if there is none, or it has no bytes. */
    Optional<Glance> glanceAt(String object) {
        GetObjectRequest start = GetObjectRequest.builder()
                .bucket(settings.bucket())
                .key(object)
                .range("bytes=0-" + (Format.FIRST_BYTES - 1))
                .overrideConfiguration(QUICK)
                .build();
        return call(() -> {
            try {
                return Optional.of(store.getObject(start, Bucket::glance));
            } catch (NoSuchKeyException absent) {
                return Optional.empty();
            } catch (S3Exception e) {
                if (e.statusCode() == HttpStatus.REQUESTED_RANGE_NOT_SATISFIABLE.value()) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    /** A range reads "bytes 0-11/4096". A store that sends none has sent the whole object. */
    private static Glance glance(GetObjectResponse reply, InputStream body) throws IOException {
        String range = reply.contentRange();
        long bytes = range == null ? reply.contentLength() : Long.parseLong(range.substring(range.indexOf('/') + 1));
        return new Glance(bytes, Format.of(body.readNBytes(Format.FIRST_BYTES)));
    }

    /** The store makes the copy by itself. */
    void copy(Upload upload, String image, Format format) {
        call(() -> store.copyObject(copy -> copy.sourceBucket(settings.bucket())
                .sourceKey(Upload.objectOf(upload.key()))
                .destinationBucket(settings.bucket())
                .destinationKey(ImageUrls.objectOf(image))
                .metadataDirective(MetadataDirective.REPLACE)
                .contentType(format.contentType())
                .cacheControl(CACHE_CONTROL)
                .acl(settings.publicAcl() ? ObjectCannedACL.PUBLIC_READ : null)));
    }

    /** Does nothing if there is no such object. */
    void remove(String object) {
        call(() -> {
            try {
                store.deleteObject(
                        delete -> delete.bucket(settings.bucket()).key(object).overrideConfiguration(QUICK));
                return true;
            } catch (NoSuchKeyException absent) { // AWS would say nothing, but other stores do.
                return false;
            }
        });
    }

    private <T> T call(Supplier<T> request) {
        // Not all its failures are SdkExceptions: a time-out may cancel the wait for a connection.
        return breaker.call(RuntimeException.class, request::get);
    }

    /** Needs the credentials, and not the store. */
    private static <T> T sign(Supplier<T> request) {
        try {
            return request.get();
        } catch (SdkException e) {
            throw Problem.unavailable("The image store", e);
        }
    }

    private static S3Client client(StoreSettings settings, AwsCredentialsProvider credentials) {
        S3ClientBuilder client = S3Client.builder()
                .region(Region.of(settings.region()))
                .credentialsProvider(credentials)
                .httpClientBuilder(Apache5HttpClient.builder().socketTimeout(TIMEOUT))
                .overrideConfiguration(calls -> calls.apiCallTimeout(TIMEOUT))
                // Many S3-compatible stores refuse the checksums that the SDK would add.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
        if (!settings.endpoint().isEmpty()) {
            client.endpointOverride(URI.create(settings.endpoint())).forcePathStyle(true);
        }
        return client.build();
    }

    private static S3Presigner presigner(StoreSettings settings, AwsCredentialsProvider credentials) {
        S3Presigner.Builder presigner =
                S3Presigner.builder().region(Region.of(settings.region())).credentialsProvider(credentials);
        if (!settings.uploadEndpoint().isEmpty()) {
            presigner
                    .endpointOverride(URI.create(settings.uploadEndpoint()))
                    .serviceConfiguration(S3Configuration.builder()
                            .pathStyleAccessEnabled(true)
                            .build());
        }
        return presigner.build();
    }

    @Override
    public void close() {
        store.close();
        presigner.close();
    }
}
