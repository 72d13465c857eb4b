package dev.tideline.bench.scenarios;

import static java.util.Objects.requireNonNull;

import dev.tideline.bench.data.Users;
import dev.tideline.bench.load.Call;
import dev.tideline.bench.load.Flow;
import dev.tideline.bench.model.Change;
import dev.tideline.bench.model.Ledger;
import dev.tideline.local.stack.Service;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What people do besides posting and paging: follows and unfollows, deletes, and ranked reads, each in its turn. */
final class Trickle {
    private static final double RATE = 5;
    private static final int MOST_NEW_FOLLOWS = 30;

    private final Stage stage;
    private final Ledger ledger;
    private final int[] readers;
    private final int[] authors;
    private final Map<Integer, String> tokens = new HashMap<>();
    private final SplittableRandom random = new SplittableRandom(2);
    private final List<Supplier<Optional<Call>>> turns =
            List.of(this::follow, this::unfollow, this::delete, Optional::empty, Optional::empty);

    /** The readers whose follow or unfollow is under way, or who have a new followee. */
    private final Set<Integer> busy = new HashSet<>();

    private final Deque<Ledger.Spell> following = new ArrayDeque<>();
    private int turn;
    private long follows;
    private long deletes;

    Trickle(Stage stage) {
        this.stage = stage;
        this.ledger = stage.model.ledger();
        this.readers = stage.cast.fewReaders();
        this.authors = stage.cast.posters();
        Stream.of(readers, authors, stage.cast.pulled())
                .flatMap(users -> stage.visitsBy(users).stream())
                .forEach(visit -> tokens.put(visit.reader(), visit.token()));
    }

    /** A turn that has nothing else to do is a ranked read. */
    Flow flow(Duration time) {
        return Flow.at(RATE, time, () -> turns.get(turn++ % turns.size()).get().orElseGet(this::rankedRead))
                .insisting();
    }

    long follows() {
        return follows;
    }

    long deletes() {
        return deletes;
    }

    /** Of a posting author, so that it changes her first page. */
    private Optional<Call> follow() {
        int reader = anyOf(readers);
        int author = anyOf(authors);
        boolean isNew = author != reader && Arrays.binarySearch(stage.graph.followeesOf(reader), author) < 0;
        if (!isNew || !busy.add(reader)) {
            return Optional.empty();
        }
        follows++;
        Ledger.Spell spell = ledger.newSpell(reader, author);
        return Optional.of(making(spell.follow(), callOn(spell, "PUT"), () -> following.add(spell)));
    }

    private Optional<Call> unfollow() {
        if (following.size() < Math.min(MOST_NEW_FOLLOWS, readers.length / 2)) {
            return Optional.empty();
        }
        Ledger.Spell spell = following.remove();
        return Optional.of(making(spell.unfollow(), callOn(spell, "DELETE"), () -> busy.remove(spell.reader())));
    }

    private Optional<Call> delete() {
        return ledger.latestPost()
                .map(post -> making(
                        ledger.deletionOf(post),
                        call("DELETE", Service.POST_SERVICE, "/posts/" + post.id(), post.author()),
                        () -> deletes++));
    }

    private Call rankedRead() {
        return call("GET", Service.FEED_SERVICE, "/feed/ranked", anyOf(readers));
    }

    private Call callOn(Ledger.Spell spell, String method) {
        return call(method, Service.FOLLOW_SERVICE, "/follows/" + Users.id(spell.author()), spell.reader());
    }

    private Call call(String method, Service service, String path, int user) {
        return Call.withoutBody(method, stage.stack.serverOf(service).port(), path, requireNonNull(tokens.get(user)));
    }

    private int anyOf(int[] users) {
        return users[random.nextInt(users.length)];
    }

    private static Call making(Change change, Call call, Runnable afterwards) {
        change.send(System.nanoTime());
        return call.then(reply -> {
            change.acknowledge(System.nanoTime());
            afterwards.run();
        });
    }
}
