package dev.tideline.local.demo;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The contents of {@code community.json}. A handle is also its owner's token subject, and posts are oldest first. */
record Community(List<Person> people, List<Post> posts) {
    record Person(String handle, String displayName, List<String> follows) {}

    record Post(String by, String text, @Nullable String link) {}

    static Community bundled() {
        return PublicApi.JSON.readValue(Community.class.getResourceAsStream("community.json"), Community.class);
    }
}
