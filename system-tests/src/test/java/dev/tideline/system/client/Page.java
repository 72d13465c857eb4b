package dev.tideline.system.client;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

public record Page(List<Entry> posts, @Nullable String next, String newer) {
    public record Entry(long id, long author, String text) {}

    static Page of(Reply reply) {
        JsonNode page = reply.expect(200).json();
        List<Entry> posts = page.required("posts")
                .valueStream()
                .map(post -> new Entry(
                        Long.parseLong(post.required("id").stringValue()),
                        Long.parseLong(post.at("/author/id").stringValue()),
                        post.required("text").asString()))
                .toList();
        return new Page(
                posts,
                page.required("next").stringValue(),
                page.required("newer").stringValue());
    }

    public List<Long> ids() {
        return posts.stream().map(Entry::id).toList();
    }
}
