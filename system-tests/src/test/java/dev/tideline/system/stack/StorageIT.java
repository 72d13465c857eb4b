package dev.tideline.system.stack;

import static dev.tideline.servers.storage.Storage.BUCKET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.servers.kafka.Kafka;
import dev.tideline.servers.process.Ports;
import dev.tideline.servers.process.ServerProcess;
import dev.tideline.servers.programs.ProgramCache;
import dev.tideline.servers.storage.Storage;
import dev.tideline.system.client.Client;
import dev.tideline.system.client.Reply;
import dev.tideline.testkit.storage.Buckets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.MetadataDirective;
import software.amazon.awssdk.services.s3.model.ObjectCannedACL;
import software.amazon.awssdk.services.s3.presigner.S3Presigner;

/** The local store enforces what S3 does, so tests of images that pass on it mean something. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class StorageIT {
    private static final String PICTURE = "not quite a picture";
    private static final String PNG = "image/png";
    private static final String FOREVER = "public, max-age=31536000, immutable";

    private Storage storage;
    private ServerProcess process;
    private S3Client s3;
    private Client anybody;

    @BeforeAll
    void start(@TempDir Path data) {
        storage = new Storage(data, Ports.free(), "a-secret-key", Kafka.LIGHT_JVM, ProgramCache.ofUser());
        process = launch();
        s3 = Buckets.client(storage);
        anybody = new Client(storage.endpoint(), Map.of());
    }

    @AfterAll
    void stop() {
        s3.close();
        process.close();
    }

    @Test
    void anUploadMustHaveTheSignedTypeAndLength() {
        String url = presign("uploads/pinned", Duration.ofMinutes(5));

        put(url, "text/html", PICTURE).expect(403);
        put(url, PNG, PICTURE + "!").expect(403);
        put(url, PNG, PICTURE.substring(1)).expect(403);
        put(url, PNG, PICTURE).expect(200);

        var stored = s3.headObject(head -> head.bucket(BUCKET).key("uploads/pinned"));
        assertThat(stored.contentType()).isEqualTo(PNG);
        assertThat(stored.contentLength()).isEqualTo(PICTURE.length());
    }

    @Test
    void anUploadsUrlExpires() {
        String url = presign("uploads/late", Duration.ofSeconds(1));

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> put(url, PNG, PICTURE).expect(403));
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://127.0.0.1:8080", "http://localhost:8080"})
    void aPageMayUpload(String origin) {
        String url = presign("uploads/from-a-page", Duration.ofMinutes(5));
        Client page = anybody.with("Origin", origin);

        Reply preflight = page.with("Access-Control-Request-Method", "PUT")
                .with("Access-Control-Request-Headers", "content-type")
                .send("OPTIONS", url);
        Reply upload = page.with("Content-Type", PNG).send("PUT", url, PICTURE);

        assertThat(preflight.expect(200).headers().allValues("Access-Control-Allow-Origin"))
                .containsExactly("*");
        assertThat(upload.expect(200).headers().allValues("Access-Control-Allow-Origin"))
                .containsExactly("*");
    }

    @Test
    void onlyAPublicCopyCanBeReadAlsoAfterACrashAndUntilItIsDeleted() {
        put(presign("uploads/kept", Duration.ofMinutes(5)), PNG, PICTURE).expect(200);
        s3.copyObject(copy -> copy.sourceBucket(BUCKET)
                .sourceKey("uploads/kept")
                .destinationBucket(BUCKET)
                .destinationKey("images/kept")
                .metadataDirective(MetadataDirective.REPLACE)
                .contentType("image/webp")
                .cacheControl(FOREVER)
                .acl(ObjectCannedACL.PUBLIC_READ));

        process.kill();
        process = launch();

        String bucket = storage.bucketUrl().getPath();
        Reply image = anybody.get(bucket + "/images/kept").expect(200);
        assertThat(image.body()).isEqualTo(PICTURE);
        assertThat(image.headers().allValues("Content-Type")).containsExactly("image/webp");
        assertThat(image.headers().allValues("Cache-Control")).containsExactly(FOREVER);
        anybody.get(bucket + "/uploads/kept").expect(403);
        anybody.get(bucket + "?list-type=2").expect(403);
        anybody.get("/").expect(403);
        put(bucket + "/images/kept", PNG, "swapped").expect(403);
        anybody.send("DELETE", bucket + "/images/kept").expect(403);

        s3.deleteObject(delete -> delete.bucket(BUCKET).key("images/kept"));

        anybody.get(bucket + "/images/kept").expect(404);
        assertThat(Buckets.keysIn(storage)).contains("uploads/kept").allMatch(key -> key.matches("uploads/.+"));
    }

    private ServerProcess launch() {
        return ServerProcess.launch(storage, storage.data().resolve("log")).awaitReady();
    }

    private String presign(String key, Duration life) {
        try (S3Presigner presigner = Buckets.presigner(storage)) {
            return presigner
                    .presignPutObject(request -> request.signatureDuration(life)
                            .putObjectRequest(put -> put.bucket(BUCKET)
                                    .key(key)
                                    .contentType(PNG)
                                    .contentLength((long) PICTURE.length())))
                    .url()
                    .toString();
        }
    }

    private Reply put(String url, String type, String body) {
        return anybody.with("Content-Type", type).send("PUT", url, body);
    }
}
