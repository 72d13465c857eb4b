package dev.tideline.common.posts;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.data.AppData;
import dev.tideline.common.records.Shape;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a post that are stored, cached and shown just as they are. Its columns, its cached form, its JSON and
 * the digest of a request all follow from this record. A new field goes last.
 *
 * @param externalId what the app's own backend calls the post; it never changes
 */
@API(status = INTERNAL)
public record PostFields(
        @Nullable String text,
        @Nullable String link,
        @Nullable AppData data,
        @Nullable String externalId) {
    public static final PostFields NONE = of(null, null);

    /** Leaves any other field unset. */
    public static PostFields of(@Nullable String text, @Nullable String link) {
        return Shape.of(PostFields.class).make(text, link);
    }

    /** All that a post has before its content is put in, and all that it keeps when it is deleted. */
    public static PostFields ofExternalId(@Nullable String externalId) {
        return Shape.of(PostFields.class).make(null, null, null, externalId);
    }
}
