package dev.tideline.follows.directory;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.requests.RequestLimits;
import dev.tideline.follows.relations.Relation;
import dev.tideline.follows.relations.Tie;
import dev.tideline.follows.users.User;
import dev.tideline.follows.users.Users;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The routes that list followers, followees, requests to follow, blocks, mutes and hidden posts. */
@RestController
@RequestMapping(produces = APPLICATION_JSON_VALUE)
class ListsController {
    /** Leaves {@code /users/by-handle/followers} to the user who has that handle. */
    private static final String USER = "/users/{id:(?!by-handle$).+}";

    record UsersReply(List<UserReply> users, @Nullable String next) {}

    record HiddenReply(List<PostId> postIds, @Nullable String next) {}

    private final Users users;
    private final Directory directory;
    private final Lists lists;
    private final RequestLimits limits;

    ListsController(Users users, Directory directory, Lists lists, RequestLimits limits) {
        this.users = users;
        this.directory = directory;
        this.lists = lists;
        this.limits = limits;
    }

    @ModelAttribute(name = "range", binding = false)
    Lists.Range range(@RequestParam @Nullable String limit, @RequestParam @Nullable String cursor) {
        return Lists.Range.of(cursor, limits.pageSize(limit));
    }

    @GetMapping({USER + "/followers", "/users/me/followers"})
    UsersReply followers(@AuthenticationPrincipal Caller caller, @PathVariable Optional<UserId> id, Lists.Range range) {
        User me = users.signedIn(caller);
        return reply(lists.followers(me, owner(me, id), range));
    }

    @GetMapping({USER + "/following", "/users/me/following"})
    UsersReply following(@AuthenticationPrincipal Caller caller, @PathVariable Optional<UserId> id, Lists.Range range) {
        User me = users.signedIn(caller);
        return reply(lists.following(me, owner(me, id), range));
    }

    @GetMapping("/follows/requests")
    UsersReply requests(@AuthenticationPrincipal Caller caller, Lists.Range range) {
        return reply(lists.requests(users.signedIn(caller), range));
    }

    @GetMapping("/blocks")
    UsersReply blocks(@AuthenticationPrincipal Caller caller, Lists.Range range) {
        return reply(lists.own(users.signedIn(caller), Relation.BLOCK, range));
    }

    @GetMapping("/mutes")
    UsersReply mutes(@AuthenticationPrincipal Caller caller, Lists.Range range) {
        return reply(lists.own(users.signedIn(caller), Relation.MUTE, range));
    }

    @GetMapping("/hidden")
    HiddenReply hidden(@AuthenticationPrincipal Caller caller, Lists.Range range) {
        Lists.Page<PostId> page = lists.hidden(users.signedIn(caller), range);
        return new HiddenReply(page.entries(), page.next());
    }

    private User owner(User me, Optional<UserId> id) {
        return id.map(given -> directory.withListsOpenTo(me, users.findById(given.value())))
                .orElse(me);
    }

    private UsersReply reply(Lists.Page<Tie> page) {
        return new UsersReply(directory.show(page.entries()), page.next());
    }
}
