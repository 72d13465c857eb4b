package dev.tideline.posts.permalink;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.requests.Fields;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.stereotype.Component;

/** An operator's command to delete anybody's post. */
@Component
@Endpoint(id = "posts")
class TakedownCommand {
    private static final Logger log = LoggerFactory.getLogger(TakedownCommand.class);

    private final PostEditor editor;

    TakedownCommand(PostEditor editor) {
        this.editor = editor;
    }

    @DeleteOperation
    void takeDown(@Selector String id) {
        PostId post = Fields.postId("id", id);
        UserId author = editor.takeDown(post);
        log.info("An operator took down post {} by {}", post, author);
    }
}
