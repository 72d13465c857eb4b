package dev.tideline.feeds.live;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.auth.TokenExpiry;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Viewer;
import dev.tideline.feeds.reposts.RepostOptions;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The route that opens a live feed. */
@RestController
class LiveController {
    private static final String LAST_EVENT_ID = "Last-Event-ID";

    private final LiveFeed feed;
    private final Lookups lookups;

    LiveController(LiveFeed feed, Lookups lookups) {
        this.feed = feed;
        this.lookups = lookups;
    }

    @GetMapping("/feed/live")
    void open(
            @AuthenticationPrincipal Caller caller,
            @RequestHeader(LAST_EVENT_ID) Optional<PostId> lastEventId,
            @RequestParam Optional<PostId> after,
            @RequestParam @Nullable String reposts,
            @RequestParam @Nullable String include,
            HttpServletRequest request,
            HttpServletResponse response) {
        var subscription = new Subscription(
                caller.identity(), TokenExpiry.of(caller, request), RepostOptions.of(reposts, include));
        Viewer viewer = lookups.viewer(caller.identity());
        if (!HttpMethod.HEAD.matches(request.getMethod())) {
            feed.open(viewer, subscription, lastEventId.or(() -> after)).answer(request);
        }
        response.setContentType(MediaType.TEXT_EVENT_STREAM_VALUE);
        response.setHeader("X-Accel-Buffering", "no"); // For nginx, and so for the usual Ingress.
    }
}
