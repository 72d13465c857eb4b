package dev.tideline.testkit.storage;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.servers.storage.Storage;
import java.util.List;
import org.apiguardian.api.API;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3Configuration;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.services.s3.presigner.S3Presigner;

/** Clients of a local store. Each is told everything, so that the SDK looks nowhere else. */
@API(status = INTERNAL)
public final class Buckets {
    private static final S3Configuration PATH_STYLE =
            S3Configuration.builder().pathStyleAccessEnabled(true).build();

    private Buckets() {}

    public static S3Client client(Storage storage) {
        return S3Client.builder()
                .endpointOverride(storage.endpoint())
                .region(Region.US_EAST_1)
                .credentialsProvider(keysOf(storage))
                .serviceConfiguration(PATH_STYLE)
                .build();
    }

    public static List<String> keysIn(Storage storage) {
        try (S3Client s3 = client(storage)) {
            return s3.listObjectsV2Paginator(list -> list.bucket(Storage.BUCKET)).contents().stream()
                    .map(S3Object::key)
                    .toList();
        }
    }

    public static S3Presigner presigner(Storage storage) {
        return S3Presigner.builder()
                .endpointOverride(storage.endpoint())
                .region(Region.US_EAST_1)
                .credentialsProvider(keysOf(storage))
                .serviceConfiguration(PATH_STYLE)
                .build();
    }

    private static AwsCredentialsProvider keysOf(Storage storage) {
        return StaticCredentialsProvider.create(AwsBasicCredentials.create(Storage.ACCESS_KEY, storage.secretKey()));
    }
}
