package dev.tideline.posts.exporting;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.Kind;
import dev.tideline.common.posts.Post;
import dev.tideline.common.transfer.ExportPage;
import dev.tideline.common.transfer.SubjectsApi;
import dev.tideline.posts.store.PostNames;
import dev.tideline.posts.store.Posts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Turns a page of posts into rows, which name users by subject and posts by external ID. */
@Component
class Exporter {
    private final ExportPages pages;
    private final Posts posts;
    private final PostNames names;
    private final SubjectsApi subjects;

    Exporter(ExportPages pages, Posts posts, PostNames names, SubjectsApi subjects) {
        this.pages = pages;
        this.posts = posts;
        this.names = names;
        this.subjects = subjects;
    }

    /** Leaves out a plain repost whose original is gone: nobody sees it, and no import would take it. */
    ExportPage<ExportedPost> ofAll(PostId after) {
        return rowsOf(pages.ofAll(after), false);
    }

    /** All of her posts, since it answers the question of what is held about her. */
    ExportPage<ExportedPost> of(String subject, PostId after) {
        return subjects.bySubject(Set.of(subject)).stream()
                .findAny()
                .map(account -> rowsOf(pages.of(account.id(), after), true))
                .orElseGet(() -> new ExportPage<>(List.of(), null));
    }

    private ExportPage<ExportedPost> rowsOf(ExportPages.Page page, boolean withVanished) {
        List<PostId> ids = page.entries().stream().map(ExportPages.Entry::id).toList();
        List<Post> found = posts.findInOrder(ids);
        List<Kind.Embedded> inside =
                found.stream().flatMap(post -> post.embedded().stream()).toList();
        Parts parts = new Parts(
                subjectsOf(Stream.concat(
                        found.stream().map(Post::author), inside.stream().map(Kind.Embedded::author))),
                names.byId(inside.stream().map(Kind.Embedded::id).toList()),
                page.entries().stream()
                        .filter(entry -> entry.lostOriginal() != null)
                        .collect(toMap(ExportPages.Entry::id, ExportPages.Entry::lostOriginal)));
        List<ExportedPost> rows = found.stream()
                .filter(post -> post.kind().open().isPresent() && (withVanished || !parts.hasVanished(post)))
                .flatMap(post -> parts.rowOf(post).stream())
                .toList();
        return new ExportPage<>(
                rows, page.isLast() ? null : ids.get(ids.size() - 1).toString());
    }

    private Map<UserId, String> subjectsOf(Stream<UserId> users) {
        return subjects.byId(users.collect(toSet())).stream()
                .collect(toMap(SubjectsApi.Account::id, SubjectsApi.Account::subject));
    }

    /** What the posts of one page point to. An account that is not here is deleted. */
    private record Parts(
            Map<UserId, String> subjects, Map<PostId, PostNames.Named> originals, Map<PostId, String> lostOriginals) {

        boolean hasVanished(Post post) {
            return post.standsFor().filter(original -> !exists(original)).isPresent();
        }

        private boolean exists(Kind.Embedded original) {
            PostNames.Named row = originals.get(original.id());
            return row != null && !row.isDeleted() && subjects.containsKey(original.author());
        }

        Optional<ExportedPost> rowOf(Post post) {
            String repostOf =
                    post.embedded().map(original -> nameOf(original.id(), post)).orElse(null);
            return Optional.ofNullable(subjects.get(post.author()))
                    .map(subject -> ExportedPost.of(post, subject, repostOf));
        }

        /** An original that is gone still gets a name, so that the row stays a repost. */
        private String nameOf(PostId original, Post repost) {
            PostNames.Named row = originals.get(original);
            return row != null ? row.name() : lostOriginals.getOrDefault(repost.id(), original.toString());
        }
    }
}
