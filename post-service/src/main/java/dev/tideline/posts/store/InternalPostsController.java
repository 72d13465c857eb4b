package dev.tideline.posts.store;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.common.posts.Slice;
import java.util.List;
import java.util.Set;
import org.springframework.web.bind.annotation.RestController;

@RestController
class InternalPostsController implements PostsApi {
    private final Posts posts;
    private final NewestPosts newestPosts;

    InternalPostsController(Posts posts, NewestPosts newestPosts) {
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
}
