package dev.tideline.posts.store;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * A post's pictures as its row holds them. A first one that was uploaded has columns of its own, where every release
 * finds it, and the rest are a JSON list.
 */
record ImageColumns(
        @Nullable String imageName,
        @Nullable String imageContentType,
        @Nullable Integer imageWidth,
        @Nullable Integer imageHeight,
        @Nullable String imageAlt,
        @Nullable String moreImages) {
    private static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .build();

    static ImageColumns of(List<StoredImage> images) {
        if (images.isEmpty() || images.get(0).hosted()) {
            return new ImageColumns(null, null, null, null, null, toJson(images));
        }
        StoredImage first = images.get(0);
        return new ImageColumns(
                first.name(),
                first.contentType(),
                first.width(),
                first.height(),
                first.alt(),
                toJson(images.subList(1, images.size())));
    }

    List<StoredImage> toList() {
        List<StoredImage> images = new ArrayList<>();
        if (imageName != null) {
            images.add(new StoredImage(imageName, requireNonNull(imageContentType), imageWidth, imageHeight, imageAlt));
        }
        if (moreImages != null) {
            Collections.addAll(images, JSON.readValue(moreImages, StoredImage[].class));
        }
        return images;
    }

    private static @Nullable String toJson(List<StoredImage> images) {
        return images.isEmpty() ? null : JSON.writeValueAsString(images);
    }
}
