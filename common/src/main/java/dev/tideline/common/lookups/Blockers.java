package dev.tideline.common.lookups;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.internal.EarlierRelease;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.problems.Problem;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds out who blocks a user, when so many do that her {@code Viewer} cannot list them.
 *
 * <p>This process remembers each answer under the viewer's token. An answer is newer than the viewer, any block or
 * unblock of her invalidates the viewer, and the next one has another token. So an answer is good for as long as its
 * viewer is, and needs no invalidation of its own, which an earlier release would not send.
 */
final class Blockers {
    private static final int MOST_REMEMBERED = 50_000;

    private record Question(UserId viewer, long token, UserId other) {}

    private final Cache<Question, Boolean> answers =
            Caffeine.newBuilder().maximumSize(MOST_REMEMBERED).build();
    private final PeopleApi people;

    Blockers(PeopleApi people) {
        this.people = people;
    }

    List<Viewer> loadViewers(Set<Identity> identities) {
        return EarlierRelease.orElse(() -> people.boundedViewers(identities), () -> people.viewers(identities));
    }

    /** The viewer, with those of these users listed who block her. She is right about them, and about nobody else. */
    Viewer listAmong(Viewer viewer, Collection<UserId> users) {
        Long token = viewer.blockersToken();
        if (token == null) {
            return viewer;
        }
        List<Question> questions = users.stream()
                .filter(viewer::mayBeBlockedBy)
                .map(other -> new Question(viewer.id(), token, other))
                .toList();
        return viewer.withBlockers(answers.getAll(questions, open -> ask(viewer, open)).entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(answer -> answer.getKey().other())
                .collect(toSet()));
    }

    private Map<Question, Boolean> ask(Viewer viewer, Set<? extends Question> questions) {
        Set<UserId> among = questions.stream().map(Question::other).collect(toSet());
        Set<UserId> blockers = EarlierRelease.orElse(
                () -> people.blockers(viewer.id(), among),
                () -> people.viewers(Set.of(viewer.identity())).stream()
                        .findAny()
                        .orElseThrow(Problem::profileRequired)
                        .blockedBy());
        return questions.stream().collect(toMap(question -> question, question -> blockers.contains(question.other())));
    }
}
