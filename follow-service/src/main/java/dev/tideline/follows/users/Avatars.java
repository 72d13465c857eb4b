package dev.tideline.follows.users;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.images.ImageUrls;
import dev.tideline.common.internal.InternalClients;
import dev.tideline.common.internal.InternalSettings;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.common.posts.UploadFault;
import dev.tideline.common.requests.Change;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Import;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/** Has post-service, which owns the uploads, make an avatar of one. */
@Component
@Import(InternalClients.class)
@EnableConfigurationProperties(ImageUrls.class)
class Avatars {
    private static final String FIELD = "avatar_key";

    /** Both are null for no avatar. */
    record Avatar(@Nullable String image, @Nullable String key) {}

    private final Optional<PostsApi> posts;

    /** A deployment without images need not say where post-service is. */
    Avatars(InternalClients clients, InternalSettings settings, ImageUrls urls) {
        Assert.isTrue(
                !urls.areSet() || settings.postServiceUrl() != null,
                "TIDELINE_INTERNAL_POST_SERVICE_URL must be set together with TIDELINE_IMAGES_PUBLIC_URL");
        this.posts = Optional.ofNullable(settings.postServiceUrl())
                .filter(url -> urls.areSet())
                .map(url -> clients.of(PostsApi.class, "post-service", url));
    }

    /** Empty if the avatar is to stay as it is. Sending its key again changes nothing, not even its URL. */
    Optional<Avatar> prepare(Optional<User> me, Change key) {
        if (!key.isSent()
                || me.filter(user -> Objects.equals(user.avatarKey(), key.value()))
                        .isPresent()) {
            return Optional.empty();
        }
        if (key.value() == null) {
            return Optional.of(new Avatar(null, null));
        }
        PostsApi store = posts.orElseThrow(() -> UploadFault.NO_STORE.in(FIELD));
        UserId owner = me.orElseThrow(() -> UploadFault.UNKNOWN.in(FIELD)).userId();
        PostsApi.AvatarCopy copy = store.copyForAvatar(new PostsApi.AvatarUpload(owner, key.value()));
        if (copy.fault() != null) {
            throw copy.fault().in(FIELD);
        }
        return Optional.of(new Avatar(copy.image(), key.value()));
    }
}
