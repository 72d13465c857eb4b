package dev.tideline.posts.images;

import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an app has said that it will upload. */
record Upload(
        String key,
        String contentType,
        long bytes,
        @Nullable Integer width,
        @Nullable Integer height) {
    private static final Pattern KEY = Pattern.compile("[0-9a-f]{32}");

    /** A name for an upload or an image, which nobody can guess. */
    static String randomName() {
        return UUID.randomUUID().toString().replace("-", "");
    }

    static boolean isKey(String text) {
        return KEY.matcher(text).matches();
    }

    static String objectOf(String key) {
        return "uploads/" + key;
    }
}
