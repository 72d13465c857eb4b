package dev.tideline.posts.store;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.common.posts.Slice;
import dev.tideline.posts.announcement.Announcements;
import java.util.List;
import java.util.Set;
import org.springframework.web.bind.annotation.RestController;

@RestController
class InternalPostsController implements PostsApi {
    private final Posts posts;
    private final NewestPosts newestPosts;
    private final Announcements announcements;

    InternalPostsController(Posts posts, NewestPosts newestPosts, Announcements announcements) {
        this.announcements = announcements;
        this.posts = posts;
        this.newestPosts = newestPosts;
    }

    @Override
    public List<Post> posts(Set<PostId> ids) {
        return posts.findAll(ids);
    }

    @Override
    public Slice newest(Query query) {
        return newestPosts.find(query);
    }

    @Override
    public PostId announced() {
        return announcements.announced();
    }
}
