package dev.tideline.feeds.paging;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.requests.RequestLimits;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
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

    /**
     * The busiest route, and so spared three costs: Spring looks for {@code @Nullable} anew on each request unless a
     * parameter is not required, negotiates a converter, and sends a reply of unknown length in several writes.
     */
    @GetMapping("/feed")
    void page(
            @AuthenticationPrincipal Caller caller,
            @RequestParam(required = false) @Nullable String limit,
            @RequestParam(required = false) @Nullable PostId before,
            @RequestParam(required = false) @Nullable PostId after,
            HttpServletResponse response)
            throws IOException {
        PageRequest request = new PageRequest(
                Objects.requireNonNullElse(before, PostId.NEWEST),
                Objects.requireNonNullElse(after, PostId.OLDEST),
                limits.pageSize(limit));
        byte[] page = feed.read(caller.identity(), request).toJson();
        response.setContentType(APPLICATION_JSON_VALUE);
        response.setContentLength(page.length);
        response.getOutputStream().write(page);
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
