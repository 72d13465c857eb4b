package dev.tideline.posts.permalink;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.data.DataRules;
import dev.tideline.common.hydration.Hydrator;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostReply;
import dev.tideline.common.posts.RepostCounts;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.requests.Batches;
import dev.tideline.posts.publish.PostLimits;
import dev.tideline.posts.reposts.RepostTally;
import dev.tideline.posts.store.Posts;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The routes that show, edit and delete posts by their IDs. */
@RestController
@RequestMapping("/posts")
class PermalinkController {

    private final Posts posts;
    private final PostEditor editor;
    private final Lookups lookups;
    private final Hydrator hydrator;
    private final RepostTally reposts;
    private final PostLimits limits;
    private final DataRules dataRules;

    PermalinkController(
            Posts posts,
            PostEditor editor,
            Lookups lookups,
            Hydrator hydrator,
            RepostTally reposts,
            PostLimits limits,
            DataRules dataRules) {
        this.posts = posts;
        this.editor = editor;
        this.lookups = lookups;
        this.hydrator = hydrator;
        this.reposts = reposts;
        this.limits = limits;
        this.dataRules = dataRules;
    }

    /** From Postgres, like a single one: the cache would remember the absence of a post that is about to commit. */
    @GetMapping(produces = APPLICATION_JSON_VALUE)
    PostList getAll(
            @AuthenticationPrincipal Caller caller,
            @RequestParam @Nullable List<PostId> ids,
            @RequestParam @Nullable String include) {
        Viewer me = lookups.viewer(caller.identity());
        return new PostList(show(me, posts.findInOrder(Batches.checked("ids", ids)), include));
    }

    @GetMapping(path = "/{id}", produces = APPLICATION_JSON_VALUE)
    PostReply get(
            @AuthenticationPrincipal Caller caller, @PathVariable PostId id, @RequestParam @Nullable String include) {
        Viewer me = lookups.viewer(caller.identity());
        return show(me, posts.findInOrder(List.of(id)), include).stream()
                .findAny()
                .orElseThrow(Posts::noSuchPost);
    }

    @PatchMapping(path = "/{id}", produces = APPLICATION_JSON_VALUE)
    PostReply edit(@AuthenticationPrincipal Caller caller, @PathVariable PostId id, @RequestBody SentEdit edit) {
        Viewer me = lookups.viewer(caller.identity());
        Post post = editor.edit(me.id(), id, edit.check(caller, limits, dataRules), edit.checkAlts(limits));
        return hydrator.show(me, post).orElseThrow(Posts::noSuchPost);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@AuthenticationPrincipal Caller caller, @PathVariable PostId id) {
        Viewer me = lookups.viewer(caller.identity());
        if (!posts.authorOf(id).orElseThrow(Posts::noSuchPost).equals(me.id())) {
            throw new Problem(Code.FORBIDDEN, "Only its author can delete a post.");
        }
        editor.delete(id);
    }

    @DeleteMapping("/{id}/repost")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void undoRepost(@AuthenticationPrincipal Caller caller, @PathVariable PostId id) {
        editor.undoRepost(lookups.viewer(caller.identity()).id(), id);
    }

    private List<PostReply> show(Viewer me, List<Post> found, @Nullable String include) {
        List<PostReply> shown = hydrator.showAll(me, found);
        return RepostCounts.areAskedFor(include) ? reposts.addTo(shown, Optional.of(me.id())) : shown;
    }
}
