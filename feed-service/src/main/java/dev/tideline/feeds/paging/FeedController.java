package dev.tideline.feeds.paging;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.requests.RequestLimits;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(produces = APPLICATION_JSON_VALUE)
class FeedController {
    private final HomeFeed feed;
    private final AuthorTimeline authors;
    private final RequestLimits limits;

    FeedController(HomeFeed feed, AuthorTimeline authors, RequestLimits limits) {
        this.feed = feed;
        this.authors = authors;
        this.limits = limits;
    }

    @GetMapping("/feed")
    Page page(
            @AuthenticationPrincipal Caller caller,
            @RequestParam @Nullable String limit,
            @RequestParam Optional<PostId> before,
            @RequestParam Optional<PostId> after) {
        return feed.read(
                caller.identity(),
                new PageRequest(before.orElse(PostId.NEWEST), after.orElse(PostId.OLDEST), limits.pageSize(limit)));
    }

    @GetMapping({"/feed/authors/{id}", "/feed/authors/me"})
    AuthorTimeline.Reply byAuthor(
            @AuthenticationPrincipal Caller caller,
            @PathVariable Optional<UserId> id,
            @RequestParam @Nullable String limit,
            @RequestParam Optional<PostId> before) {
        return authors.read(
                caller.identity(),
                id,
                new PageRequest(before.orElse(PostId.NEWEST), PostId.OLDEST, limits.pageSize(limit)));
    }
}
