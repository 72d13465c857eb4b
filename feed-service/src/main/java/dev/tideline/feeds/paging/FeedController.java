package dev.tideline.feeds.paging;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.requests.RequestLimits;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class FeedController {
    private final HomeFeed feed;
    private final RequestLimits limits;

    FeedController(HomeFeed feed, RequestLimits limits) {
        this.feed = feed;
        this.limits = limits;
    }

    @GetMapping(path = "/feed", produces = APPLICATION_JSON_VALUE)
    Page page(
            @AuthenticationPrincipal Caller caller,
            @RequestParam @Nullable String limit,
            @RequestParam Optional<PostId> before,
            @RequestParam Optional<PostId> after) {
        return feed.read(
                caller.identity(),
                new PageRequest(before.orElse(PostId.NEWEST), after.orElse(PostId.OLDEST), limits.pageSize(limit)));
    }
}
