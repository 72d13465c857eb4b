package dev.tideline.feeds.ranking;

import dev.tideline.common.ids.UserId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Reorders a ranking so that no author has more than two posts in a row, and otherwise keeps the order. When one author
 * has so many posts left that all others are needed to part them, those are spread out between his. A longer run comes
 * only at the end, when no other is left.
 */
final class Runs {
    static final int LONGEST = 2;

    private Runs() {}

    /** The best post stays first. */
    static <T> List<T> breakUp(List<T> best, Function<T, UserId> authorOf) {
        List<T> left = new ArrayList<>(best);
        Map<UserId, Integer> counts = new HashMap<>();
        left.forEach(post -> counts.merge(authorOf.apply(post), 1, Integer::sum));
        List<T> ordered = new ArrayList<>();
        while (!left.isEmpty()) {
            Predicate<UserId> mayBeNext =
                    ordered.isEmpty() ? anybody -> true : whoMayFollow(ordered, counts, left.size(), authorOf);
            T next = left.remove(IntStream.range(0, left.size())
                    .filter(i -> mayBeNext.test(authorOf.apply(left.get(i))))
                    .findFirst()
                    .orElse(0));
            counts.merge(authorOf.apply(next), -1, Integer::sum);
            ordered.add(next);
        }
        return ordered;
    }

    private static <T> Predicate<UserId> whoMayFollow(
            List<T> ordered, Map<UserId, Integer> counts, int left, Function<T, UserId> authorOf) {
        Predicate<UserId> wouldRunOn = author -> ordered.size() >= LONGEST
                && ordered.subList(ordered.size() - LONGEST, ordered.size()).stream()
                        .map(authorOf)
                        .allMatch(author::equals);
        Map.Entry<UserId, Integer> busiest = Collections.max(counts.entrySet(), Map.Entry.comparingByValue());
        boolean cannotWait = busiest.getValue() > LONGEST * (left - busiest.getValue());
        return cannotWait && !wouldRunOn.test(busiest.getKey()) ? busiest.getKey()::equals : wouldRunOn.negate();
    }
}
