package dev.tideline.posts.permalink;

import dev.tideline.common.posts.PostReply;
import java.util.List;

/** The reply to a look-up of several posts. */
record PostList(List<PostReply> posts) {}
