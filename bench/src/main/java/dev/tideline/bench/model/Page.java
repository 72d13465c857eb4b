package dev.tideline.bench.model;

import dev.tideline.bench.data.Posting;
import dev.tideline.bench.data.Users;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** A page of a feed as an app reads it, with the fields that the model knows. */
public record Page(List<Post> posts, @Nullable PostId next, PostId newer) {
    public static final int SIZE = 20;
    static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .build();

    public record Author(UserId id, String handle, String displayName) {}

    public record Post(
            PostId id, Author author, String text, @Nullable String link, Instant createdAt) {
        public static Post parse(byte[] json) {
            return JSON.readValue(json, Post.class);
        }

        static Post of(Posting post) {
            int author = post.author();
            return new Post(
                    new PostId(post.id()),
                    new Author(Users.id(author), Users.handle(author), Users.displayName(author)),
                    post.content().text(),
                    post.content().link(),
                    post.createdAt());
        }
    }

    public static Page parse(byte[] json) {
        return JSON.readValue(json, Page.class);
    }
}
