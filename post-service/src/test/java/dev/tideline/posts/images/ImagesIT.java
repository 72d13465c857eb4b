package dev.tideline.posts.images;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.posts.testing.PostServiceTest;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Upload;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ImagesIT extends PostServiceTest {
    @Test
    void aPictureIsServedAsUploadedFromOneUrlAndCannotBeSwapped() {
        Upload upload = Upload.finished(author, "a heron");
        JsonNode image = author.client()
                .send("POST", "/posts", Map.of("image_key", upload.key(), "image_alt", "A heron"))
                .expect(201)
                .json()
                .at("/images/0");
        String url = image.get("url").stringValue();

        upload.put("a goose").expect(200);
        post(author, upload.key()).expect(201);

        Reply served = Upload.fetch(url).expect(200);
        assertThat(served.body()).isEqualTo("a heron");
        assertThat(served.headers().firstValue("Content-Type")).contains("image/png");
        assertThat(served.headers().firstValue("Cache-Control").orElseThrow()).contains("immutable");
        assertThat(reader.client()
                        .get("/posts/" + postsBy(author).get(1))
                        .json()
                        .at("/images/0"))
                .isEqualTo(image);
        assertThat(Stream.of("content_type", "width", "height", "alt")
                        .map(field -> image.get(field).asString()))
                .containsExactly("image/png", "4", "3", "A heron");
    }

    @Test
    void onlyMyOwnFinishedUploadOfThePinnedTypeAndSizeCanBeUsed() {
        Upload upload = Upload.permitted(author, 7);

        upload.put("too large").expect(403);
        new Upload(upload.key(), upload.url(), "text/html").put("a heron").expect(403);
        post(author, upload.key()).expectProblem(409, "upload_incomplete");

        upload.put("a heron").expect(200);
        for (String key : List.of(upload.key(), "../" + upload.key(), "a\0")) {
            post(reader, key).expectBadField("image_key");
        }

        assertThat(postsBy(author)).isEmpty();
        post(author, upload.key()).expect(201);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            content_type | {"bytes": 1}
            content_type | {"content_type": "image/svg+xml", "bytes": 1}
            bytes        | {"content_type": "image/png"}
            bytes        | {"content_type": "image/png", "bytes": 0}
            bytes        | {"content_type": "image/png", "bytes": 10485761}
            bytes        | {"content_type": "image/png", "bytes": 1.5}
            bytes        | {"content_type": "image/png", "bytes": 1e999}
            bytes        | {"content_type": "image/png", "bytes": "many"}
            width        | {"content_type": "image/png", "bytes": 1, "width": -1}
            """)
    void aBadRequestForAnUploadIsNamed(String field, String body) {
        author.client().send("POST", "/images", body).expectBadField(field);
    }

    @Test
    void aRequestAsRealClientsSpellItIsTaken() {
        Reply permit = author.client().send("POST", "/images", """
                {"content_type": "image/JPG", "bytes": "10485760", "width": 640.0, "height": 0}
                """).expect(201);

        assertThat(permit.json().at("/upload/headers/Content-Type").stringValue())
                .isEqualTo("image/jpeg");
    }

    @Test
    void aPostMayLoseItsTextButTheImageOfADeletedPostIsRemoved() {
        Upload upload = Upload.finished(author, "a heron");
        Reply deleted = author.client()
                .send("POST", "/posts", Map.of("image_key", upload.key(), "text", "Look"))
                .expect(201);
        Reply kept = post(author, upload.key());
        author.client()
                .send("PATCH", "/posts/" + deleted.text("id"), Map.of("text", ""))
                .expect(200);

        author.delete("posts", Long.parseLong(deleted.text("id")));

        await().until(() -> Upload.fetch(urlOf(deleted)).status() == 404);
        Upload.fetch(urlOf(kept)).expect(200);
    }

    @Test
    void anExpiredUploadIsRemovedWhileItsPostAndItsRetryRemain() {
        Upload upload = Upload.finished(author, "a heron");
        Supplier<Reply> send = () -> author.client()
                .with("Idempotency-Key", "heron")
                .send("POST", "/posts", Map.of("image_key", upload.key()));
        Reply first = send.get().expect(201);
        assertThat(store.objects()).contains(upload.object());

        database.run(
                "update uploads set remove_at = remove_at - interval '8 days', writable_until = writable_until - interval '8 days' where key = ?",
                upload.key());

        await().until(() -> database.number("select count(*) from uploads where key = ?", upload.key()) == 0);
        assertThat(store.objects()).doesNotContain(upload.object());
        post(author, upload.key()).expectBadField("image_key");
        assertThat(send.get().expect(201).json()).isEqualTo(first.json());
        Upload.fetch(urlOf(first)).expect(200);
    }

    @Test
    void withoutTheStoreOnlyPostsWithAnImageWaitAndRemovalsCatchUp() {
        Upload upload = Upload.finished(author, "a heron");
        Reply old = post(author, upload.key());

        store.whileKilled(() -> {
            post(author, upload.key()).expectProblem(503, "unavailable");
            author.delete("posts", Long.parseLong(old.text("id")));
            long text = author.post();
            assertThat(postsBy(author)).containsExactly(text);
        });

        post(author, upload.key()).expect(201);
        await().until(() -> Upload.fetch(urlOf(old)).status() == 404);
    }

    private static Reply post(User user, String key) {
        return user.client().send("POST", "/posts", Map.of("image_key", key));
    }

    private static String urlOf(Reply post) {
        return post.json().at("/images/0/url").stringValue();
    }
}
