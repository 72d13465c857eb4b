package dev.tideline.posts.store;

import dev.tideline.common.images.ImageUrls;
import dev.tideline.common.posts.Image;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A post's picture, by its name in the image store. */
public record StoredImage(
        String name,
        String contentType,
        @Nullable Integer width,
        @Nullable Integer height,
        @Nullable String alt) {
    Optional<Image> served(ImageUrls urls) {
        return urls.of(name).map(url -> new Image(url, contentType, width, height, alt));
    }
}
