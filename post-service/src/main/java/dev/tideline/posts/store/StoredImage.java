package dev.tideline.posts.store;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.images.ImageUrls;
import dev.tideline.common.posts.Image;
import java.util.List;
import java.util.Optional;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * A post's picture.
 *
 * @param name its name in the image store, or its URL if it is hosted elsewhere
 */
public record StoredImage(
        String name,
        String contentType,
        @Nullable Integer width,
        @Nullable Integer height,
        @Nullable String alt,
        @API(status = INTERNAL) boolean hosted) {
    @API(status = INTERNAL)
    public static final String UNKNOWN_TYPE = "application/octet-stream";

    @API(status = INTERNAL)
    public StoredImage {}

    public StoredImage(
            String name, String contentType, @Nullable Integer width, @Nullable Integer height, @Nullable String alt) {
        this(name, contentType, width, height, alt, false);
    }

    /** The names of those that are in the image store. */
    @API(status = INTERNAL)
    public static List<String> uploadedAmong(List<StoredImage> images) {
        return images.stream()
                .filter(image -> !image.hosted)
                .map(StoredImage::name)
                .toList();
    }

    @API(status = INTERNAL)
    public StoredImage describedAs(@Nullable String newAlt) {
        return new StoredImage(name, contentType, width, height, newAlt, hosted);
    }

    Optional<Image> served(ImageUrls urls) {
        return (hosted ? Optional.of(name) : urls.of(name)).map(url -> new Image(url, contentType, width, height, alt));
    }
}
