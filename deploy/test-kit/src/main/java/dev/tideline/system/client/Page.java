package dev.tideline.system.client;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A page of a feed, as a test reads it. */
@API(status = INTERNAL)
public record Page(List<Entry> posts, @Nullable String next, String newer) {
    public record Entry(
            long id,
            long author,
            @Nullable String text,
            @Nullable Entry original) {
        public static Entry of(JsonNode post) {
            return new Entry(
                    Long.parseLong(post.required("id").stringValue()),
                    Long.parseLong(post.at("/author/id").stringValue()),
                    post.required("text").stringValue(),
                    post.required("original").isNull() ? null : of(post.required("original")));
        }

        public static List<Entry> allIn(JsonNode page) {
            return page.required("posts").valueStream().map(Entry::of).toList();
        }
    }

    public static Page of(Reply reply) {
        JsonNode page = reply.expect(200).json();
        return new Page(
                Entry.allIn(page),
                page.required("next").stringValue(),
                page.required("newer").stringValue());
    }

    public List<Long> ids() {
        return posts.stream().map(Entry::id).toList();
    }
}
