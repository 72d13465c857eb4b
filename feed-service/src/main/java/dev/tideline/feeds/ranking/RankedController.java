package dev.tideline.feeds.ranking;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.requests.RequestLimits;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class RankedController {
    private final RankedFeed feed;
    private final Lookups lookups;
    private final RequestLimits limits;

    RankedController(RankedFeed feed, Lookups lookups, RequestLimits limits) {
        this.feed = feed;
        this.lookups = lookups;
        this.limits = limits;
    }

    @GetMapping(path = "/feed/ranked", produces = APPLICATION_JSON_VALUE)
    RankedFeed.Page page(
            @AuthenticationPrincipal Caller caller,
            @RequestParam @Nullable String limit,
            @RequestParam @Nullable String cursor) {
        int size = limits.pageSize(limit);
        Viewer viewer = lookups.viewer(caller.identity());
        return cursor == null || cursor.isEmpty()
                ? feed.first(viewer, size)
                : feed.from(viewer, Cursor.parse(cursor), size);
    }
}
