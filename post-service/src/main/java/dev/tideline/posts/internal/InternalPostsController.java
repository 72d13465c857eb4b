package dev.tideline.posts.internal;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.common.posts.Progress;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.requests.Fields;
import dev.tideline.posts.announcement.Announcements;
import dev.tideline.posts.erasure.Erasure;
import dev.tideline.posts.images.Images;
import dev.tideline.posts.store.NewestPosts;
import dev.tideline.posts.store.Posts;
import java.util.List;
import java.util.Set;
import org.springframework.web.bind.annotation.RestController;

/** Serves {@link PostsApi} to the other services. */
@RestController
class InternalPostsController implements PostsApi {
    private final Posts posts;
    private final NewestPosts newestPosts;
    private final Announcements announcements;
    private final Images images;
    private final Erasure erasure;

    InternalPostsController(
            Posts posts, NewestPosts newestPosts, Announcements announcements, Images images, Erasure erasure) {
        this.posts = posts;
        this.newestPosts = newestPosts;
        this.announcements = announcements;
        this.images = images;
        this.erasure = erasure;
    }

    @Override
    public List<Post> posts(Set<PostId> ids) {
        return posts.findAll(ids);
    }

    @Override
    public Slice newest(Query query) {
        return newestPosts.find(checked(query));
    }

    @Override
    public List<Slice> newestForEach(List<Query> queries) {
        queries.forEach(query -> Fields.checkPresent("queries", query));
        return PostsApi.super.newestForEach(queries);
    }

    @Override
    public List<PostId> oldest(Query query) {
        return newestPosts.findOldest(checked(query));
    }

    private static Query checked(Query query) {
        Fields.checkPresent("authors", query.authors());
        Fields.checkPresent("before", query.before());
        Fields.checkPresent("after", query.after());
        Fields.checkAtLeast("limit", query.limit(), 0);
        return query;
    }

    @Override
    public List<Slice> newestOfEach(Tops tops) {
        Fields.checkPresent("lists", tops.lists());
        tops.lists().forEach(list -> Fields.checkPresent("author", list.author()));
        Fields.checkAtLeast("limit", tops.limit(), 0);
        return newestPosts.find(tops);
    }

    @Override
    public Progress progress() {
        return announcements.progress();
    }

    @Override
    public PostId announced() {
        return announcements.announced();
    }

    @Override
    public AvatarCopy copyForAvatar(AvatarUpload upload) {
        Fields.checkPresent("owner", upload.owner());
        Fields.checkPresent("key", upload.key());
        try {
            return new AvatarCopy(
                    images.copy(upload.owner(), upload.key(), null).name(), null);
        } catch (Images.UnusableException e) {
            return new AvatarCopy(null, e.fault());
        }
    }

    @Override
    public void reviewAvatar(String image) {
        Fields.checkStorable("image", image);
        images.release(image);
    }

    @Override
    public Erased eraseSome(UserId id) {
        return erasure.eraseSome(id);
    }
}
