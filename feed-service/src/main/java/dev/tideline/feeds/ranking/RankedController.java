package dev.tideline.feeds.ranking;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.requests.RequestLimits;
import dev.tideline.feeds.reposts.RepostLookups;
import dev.tideline.feeds.reposts.RepostOptions;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The route that reads the ranked feed. */
@RestController
class RankedController {
    private final RankedFeed feed;
    private final Lookups lookups;
    private final RepostLookups repostLookups;
    private final RequestLimits limits;

    RankedController(RankedFeed feed, Lookups lookups, RepostLookups repostLookups, RequestLimits limits) {
        this.feed = feed;
        this.lookups = lookups;
        this.repostLookups = repostLookups;
        this.limits = limits;
    }

    @GetMapping(path = "/feed/ranked", produces = APPLICATION_JSON_VALUE)
    RankedFeed.Page page(
            @AuthenticationPrincipal Caller caller,
            @RequestParam @Nullable String limit,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable String reposts,
            @RequestParam @Nullable String include) {
        int size = limits.pageSize(limit);
        RepostOptions options = RepostOptions.of(reposts, include);
        Viewer viewer = lookups.viewer(caller.identity());
        RankedFeed.Page page = cursor == null || cursor.isEmpty()
                ? feed.first(viewer, size, options.repeats())
                : feed.from(viewer, Cursor.parse(cursor), size);
        return options.areCounted()
                ? new RankedFeed.Page(repostLookups.addTo(page.posts(), viewer.id()), page.next())
                : page;
    }
}
