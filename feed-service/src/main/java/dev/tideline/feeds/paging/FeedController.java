package dev.tideline.feeds.paging;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.RepostCounts;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.requests.RequestLimits;
import dev.tideline.feeds.reposts.Repeats;
import dev.tideline.feeds.reposts.RepostOptions;
import jakarta.servlet.http.HttpServletRequest;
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

/** The routes that read the home feed, its unread count, and an author's posts. */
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
     * parameter is not required, negotiates a converter, and sends a reply of unknown length in several writes. The
     * parameters that most requests lack are read by hand, which costs those nothing.
     */
    @GetMapping("/feed")
    void page(
            @AuthenticationPrincipal Caller caller,
            @RequestParam(required = false) @Nullable String limit,
            @RequestParam(required = false) @Nullable PostId before,
            @RequestParam(required = false) @Nullable PostId after,
            HttpServletRequest more,
            HttpServletResponse response)
            throws IOException {
        PageRequest request = new PageRequest(
                Objects.requireNonNullElse(before, PostId.NEWEST),
                Objects.requireNonNullElse(after, PostId.OLDEST),
                limits.pageSize(limit));
        RepostOptions reposts = RepostOptions.of(optional(more, "reposts"), optional(more, "include"));
        String above = optional(more, "above");
        if (above != null && (before != null || after != null)) {
            throw Problem.badField("above", Problem.Flaw.INVALID, "cannot be used together with before or after");
        }
        byte[] page = above == null
                ? feed.read(caller.identity(), request, reposts)
                : feed.readAbove(caller.identity(), place(above), request.limit(), reposts);
        response.setContentType(APPLICATION_JSON_VALUE);
        response.setContentLength(page.length);
        response.getOutputStream().write(page);
    }

    @GetMapping("/feed/unread")
    HomeFeed.Unread unread(
            @AuthenticationPrincipal Caller caller,
            @RequestParam Optional<PostId> after,
            @RequestParam @Nullable String reposts) {
        return feed.unread(caller.identity(), after.orElse(PostId.OLDEST), Repeats.of(reposts));
    }

    @GetMapping({"/feed/authors/{id}", "/feed/authors/me"})
    AuthorTimeline.Reply byAuthor(
            @AuthenticationPrincipal Caller caller,
            @PathVariable Optional<UserId> id,
            @RequestParam @Nullable String limit,
            @RequestParam Optional<PostId> before,
            @RequestParam @Nullable String include) {
        return authors.read(
                caller.identity(),
                id,
                new PageRequest(before.orElse(PostId.NEWEST), PostId.OLDEST, limits.pageSize(limit)),
                RepostCounts.areAskedFor(include));
    }

    /** An empty parameter is an absent one, and a repeated one is a list, as Spring has it. */
    private static @Nullable String optional(HttpServletRequest request, String name) {
        String[] values = request.getParameterValues(name);
        String joined = values == null ? "" : String.join(",", values);
        return joined.isEmpty() ? null : joined;
    }

    private static PostId place(String above) {
        try {
            return PostId.parse(above);
        } catch (NumberFormatException e) {
            throw Problem.badId("above");
        }
    }
}
