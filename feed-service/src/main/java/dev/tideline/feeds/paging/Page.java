package dev.tideline.feeds.paging;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.posts.PostReply;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param next the {@code before} of the following page; null if nothing older matches
 * @param newer the {@code after} of the next refresh
 */
record Page(List<PostReply> posts, @Nullable PostId next, PostId newer) {}
