package dev.tideline.system.checker;

import static dev.tideline.system.checker.Fact.Kind.BLOCKS;
import static dev.tideline.system.checker.Fact.Kind.FOLLOWS;
import static dev.tideline.system.checker.Fact.Kind.HIDDEN;
import static dev.tideline.system.checker.Fact.Kind.MUTES;
import static dev.tideline.system.checker.Fact.Kind.POSTS_DELETED;

import dev.tideline.system.client.Page;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What the clients have been told. A fact that was being changed while a page was read may go either way; all others
 * bind the page. Time is a counter.
 */
final class Model {
    private static final long NOT_YET = Long.MAX_VALUE;

    private record State(boolean holds, long requestedAt, long acknowledgedAt) {}

    private record Known(Page.Entry post, long acknowledgedAt) {}

    private final Map<Fact, State> facts = new HashMap<>();
    private final TreeMap<Long, Known> posts = new TreeMap<>();
    private long time;

    synchronized long now() {
        return ++time;
    }

    synchronized boolean holds(Fact fact) {
        return stateOf(fact).holds();
    }

    /** The caller sees to it that no other request changes these facts meanwhile. */
    void change(Map<Fact, Boolean> outcome, Runnable request) {
        List<Fact> changing = begin(outcome);
        request.run();
        acknowledge(changing);
    }

    private synchronized List<Fact> begin(Map<Fact, Boolean> outcome) {
        List<Fact> changing = outcome.entrySet().stream()
                .filter(entry -> holds(entry.getKey()) != entry.getValue())
                .map(Map.Entry::getKey)
                .toList();
        changing.forEach(fact -> facts.put(fact, new State(!holds(fact), now(), NOT_YET)));
        return changing;
    }

    private synchronized void acknowledge(List<Fact> changed) {
        changed.forEach(
                fact -> facts.put(fact, new State(holds(fact), stateOf(fact).requestedAt(), now())));
    }

    synchronized void add(Page.Entry post) {
        posts.put(post.id(), new Known(post, now()));
    }

    /** The post this many places from the newest, or the oldest. */
    synchronized Optional<Page.Entry> recent(int age) {
        return posts.descendingMap().values().stream()
                .limit(age + 1L)
                .reduce((newer, older) -> older)
                .map(Known::post);
    }

    /** The promise, word for word. */
    synchronized List<Page.Entry> feedOf(long reader) {
        return posts.descendingMap().values().stream()
                .map(Known::post)
                .filter(post -> post.author() == reader || holds(FOLLOWS.of(reader, post.author())))
                .filter(post -> exceptions(reader, post).noneMatch(this::holds))
                .toList();
    }

    /** Why a page that was requested at that time must not have this post, if it must not. */
    synchronized Optional<Fact> forbids(long reader, Page.Entry post, long requestedAt) {
        Fact follow = FOLLOWS.of(reader, post.author());
        return post.author() != reader && surely(follow, false, requestedAt)
                ? Optional.of(follow)
                : exceptions(reader, post)
                        .filter(fact -> surely(fact, true, requestedAt))
                        .findFirst();
    }

    /** The posts between exclusive bounds that such a page must have: my own, a new followee's, and the delivered. */
    synchronized List<Page.Entry> demands(long reader, long before, long after, long delivered, long requestedAt) {
        return posts.subMap(Math.min(after, before), false, before, false).values().stream()
                .filter(known -> known.acknowledgedAt() < requestedAt)
                .filter(known -> {
                    Fact follow = FOLLOWS.of(reader, known.post().author());
                    boolean hasArrived = known.post().id() <= delivered
                            || known.acknowledgedAt() < stateOf(follow).requestedAt();
                    return known.post().author() == reader || (surely(follow, true, requestedAt) && hasArrived);
                })
                .map(Known::post)
                .filter(post -> exceptions(reader, post).allMatch(fact -> surely(fact, false, requestedAt)))
                .toList();
    }

    private static Stream<Fact> exceptions(long reader, Page.Entry post) {
        return Stream.of(
                POSTS_DELETED.of(post.author(), post.id()),
                HIDDEN.of(reader, post.id()),
                MUTES.of(reader, post.author()),
                BLOCKS.of(reader, post.author()),
                BLOCKS.of(post.author(), reader));
    }

    private boolean surely(Fact fact, boolean holds, long since) {
        State state = stateOf(fact);
        return state.holds() == holds && state.acknowledgedAt() < since;
    }

    private State stateOf(Fact fact) {
        return facts.getOrDefault(fact, new State(false, 0, 0));
    }
}
