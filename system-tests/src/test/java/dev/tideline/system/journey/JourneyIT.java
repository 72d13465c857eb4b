package dev.tideline.system.journey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.client.Page;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tags;
import dev.tideline.system.fixture.Tideline;
import dev.tideline.system.fixture.Upload;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Every request goes through the gateway, and every step needs at least two services. */
@Tag(Tags.SMOKE)
class JourneyIT extends SystemTest {
    private static final String APP = "https://app.example.org";

    @Test
    void aReaderFollowsAnAuthorFromHisFirstPostUntilHeLeaves() {
        long first = heWritesAPostAndSeesItInHisOwnFeed();
        sheFollowsHimAndFindsHisEarlierPost(first);
        long picture = hisNextPictureIsPushedToHerFeed();
        heChangesHisProfileAndHisPostsShowIt(first);
        heEditsAPostAndSheSeesTheNewText(first);
        long repost = sheRepostsIt(first);
        heDeletesItAndHerRepostGoesWithIt(first, repost, picture);
        List<Long> later = heGainsFollowersAndHisPostsArePulled(picture);
        herWebAppGetsACompressedPage();
        redisIsEmptiedAndHerFeedIsWhole(User.newestFirst(later, List.of(picture)));
        sheBlocksHimAndNeitherSeesTheOthersPosts(picture);
        heDeletesHisAccountAndItIsErased();
    }

    private long heWritesAPostAndSeesItInHisOwnFeed() {
        Reply created = author.client()
                .send("POST", "/posts", Map.of("text", " Low tide \r\n", "link", "https://bücher.example/ebbe"))
                .expect(201);

        assertThat(newestFor(author)).isEqualTo(created.json());
        return idOf(created);
    }

    private void sheFollowsHimAndFindsHisEarlierPost(long post) {
        assertThat(reader.scroll()).isEmpty();

        reader.follow(author);

        assertThat(reader.scroll()).containsExactly(post);
    }

    private long hisNextPictureIsPushedToHerFeed() {
        tideline.awaitIdle();
        Upload upload = Upload.finished(author, "a heron");

        Reply created = author.client()
                .send("POST", "/posts", Map.of("image_key", upload.key(), "image_alt", "A heron"))
                .expect(201);
        tideline.awaitDelivered(idOf(created));

        assertThat(tideline.cachedIds(reader)).isEqualTo(2);
        JsonNode image = newestFor(reader).at("/images/0");
        assertThat(image).isEqualTo(created.json().at("/images/0"));
        assertThat(Upload.fetch(image.get("url").stringValue()).body()).isEqualTo("a heron");
        return idOf(created);
    }

    private void heChangesHisProfileAndHisPostsShowIt(long post) {
        reader.client().get("/posts/" + post).expect(200);
        String handle = User.newHandle();

        author.client()
                .send("PATCH", "/users/me", Map.of("display_name", "Zoë <b>"))
                .expect(200);
        author.client().send("PATCH", "/users/me", Map.of("handle", handle)).expect(200);

        JsonNode named = reader.client().get("/posts/" + post).json().get("author");
        assertThat(named.get("handle").stringValue()).isEqualTo(handle);
        assertThat(named.get("display_name").stringValue()).isEqualTo("Zoë <b>");

        author.client()
                .send("PUT", "/users/me", Map.of("handle", handle + "_2"))
                .expect(200);

        JsonNode replaced = newestFor(author).get("author");
        assertThat(replaced.get("handle").stringValue()).isEqualTo(handle + "_2");
        assertThat(replaced.get("display_name").isNull()).isTrue();
    }

    private void heEditsAPostAndSheSeesTheNewText(long post) {
        author.client()
                .send("PATCH", "/posts/" + post, Map.of("text", "High tide"))
                .expect(200);

        assertThat(reader.page().posts()).contains(new Page.Entry(post, author.id(), "High tide", null));
    }

    private long sheRepostsIt(long post) {
        Reply repost = reader.client()
                .send("POST", "/posts", Map.of("repost_of", post))
                .expect(201);

        assertThat(newestFor(reader)).isEqualTo(repost.json());
        return idOf(repost);
    }

    private void heDeletesItAndHerRepostGoesWithIt(long post, long repost, long picture) {
        assertThat(reader.scroll()).containsExactly(repost, picture, post);

        author.delete("posts", post);

        assertThat(reader.scroll()).containsExactly(picture);
    }

    private List<Long> heGainsFollowersAndHisPostsArePulled(long picture) {
        followersOf(author, THRESHOLD);
        tideline.awaitIdle();

        List<Long> posts = author.post(10);
        tideline.awaitDelivered(posts.get(0));

        assertThat(isPulled(author)).isTrue();
        assertThat(reader.scroll("limit=3")).isEqualTo(User.newestFirst(posts, List.of(picture)));
        return posts;
    }

    private void herWebAppGetsACompressedPage() {
        Reply page = reader.client()
                .with("Origin", APP)
                .with("Accept-Encoding", "gzip, br")
                .get("/feed");

        assertThat(page.headers().firstValue("Access-Control-Allow-Origin")).contains(APP);
        assertThat(page.headers().firstValue("Content-Encoding")).contains("gzip");
        assertThat(Page.of(page).posts()).isEqualTo(reader.page().posts());
    }

    private void redisIsEmptiedAndHerFeedIsWhole(List<Long> posts) {
        tideline.redis().flushall();

        assertThat(reader.scroll("limit=3")).isEqualTo(posts);
    }

    private void sheBlocksHimAndNeitherSeesTheOthersPosts(long his) {
        long hers = reader.post();
        author.client().get("/posts/" + hers).expect(200);

        reader.put("blocks", author.id());

        assertThat(reader.scroll()).containsExactly(hers);
        reader.client().get("/posts/" + his).expectProblem(404, "not_found");
        author.client().get("/posts/" + hers).expectProblem(404, "not_found");
    }

    private void heDeletesHisAccountAndItIsErased() {
        author.client().send("DELETE", "/users/me").expect(204);

        author.client().get("/feed").expectProblem(403, "profile_required");
        await().untilAsserted(() -> tideline.operator(Tideline.FOLLOWS)
                .get("/actuator/users/" + author.id())
                .expect(404));
        assertThat(tideline.posts().number("select count(*) from posts where author_id = ?", author.id()))
                .isZero();
    }

    private static JsonNode newestFor(User user) {
        return user.client().get("/feed").expect(200).json().at("/posts/0");
    }

    private static long idOf(Reply post) {
        return Long.parseLong(post.text("id"));
    }
}
