package dev.tideline.system.checker;

import static dev.tideline.system.checker.Fact.Kind.BLOCKS;
import static dev.tideline.system.checker.Fact.Kind.FOLLOWS;
import static dev.tideline.system.checker.Fact.Kind.POSTS_DELETED;

import dev.tideline.system.client.Page;
import dev.tideline.system.client.User;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Makes a change through the API, and in the model. Changes that could conflict take turns. */
final class Writes {
    private final Model model;
    private final Map<Set<Long>, Object> turns = new ConcurrentHashMap<>();

    Writes(Model model) {
        this.model = model;
    }

    void post(User author) {
        String text = "Post " + model.now();
        model.add(new Page.Entry(author.post(text), author.id(), text));
    }

    void delete(User author, long post) {
        inTurn(
                author.id(),
                post,
                () -> model.change(
                        Map.of(POSTS_DELETED.of(author.id(), post), true), () -> author.delete("posts", post)));
    }

    void follow(User user, long other) {
        inTurn(user.id(), other, () -> {
            if (model.holds(BLOCKS.of(user.id(), other)) || model.holds(BLOCKS.of(other, user.id()))) {
                user.client().send("PUT", "/follows/" + other).expectProblem(403, "blocked");
            } else {
                set(user, FOLLOWS, other, true);
            }
        });
    }

    void block(User user, long other) {
        inTurn(
                user.id(),
                other,
                () -> model.change(
                        Map.of(
                                BLOCKS.of(user.id(), other),
                                true,
                                FOLLOWS.of(user.id(), other),
                                false,
                                FOLLOWS.of(other, user.id()),
                                false),
                        () -> user.put("blocks", other)));
    }

    void set(User user, Fact.Kind kind, long target, boolean holds) {
        String path = "/" + kind.name().toLowerCase(Locale.ROOT) + "/" + target;
        inTurn(
                user.id(),
                target,
                () -> model.change(
                        Map.of(kind.of(user.id(), target), holds),
                        () -> user.client().send(holds ? "PUT" : "DELETE", path).expect(204)));
    }

    private void inTurn(long one, long other, Runnable change) {
        synchronized (turns.computeIfAbsent(Set.copyOf(List.of(one, other)), pair -> new Object())) {
            change.run();
        }
    }
}
