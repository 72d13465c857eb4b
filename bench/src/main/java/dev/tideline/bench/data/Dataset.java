package dev.tideline.bench.data;

import java.util.List;

/** All the data of a run. */
public record Dataset(String name, Graph graph, Cast cast, History history) {
    public static Dataset of(String name, Graph graph, long seed) {
        return new Dataset(name, graph, new Cast(graph), new History(graph.size(), seed));
    }

    /** Differs between data sets, and between versions of the code that makes them. */
    public String fingerprint() {
        int last = graph.size() - 1;
        List<Object> sample = List.of(
                Users.id(last).value(),
                Users.handle(last),
                Users.displayName(last),
                history.post(0).toString(),
                history.post(history.size() - 1).toString());
        return "%08x%08x".formatted(graph.fingerprint(), sample.hashCode());
    }

    public List<String> description() {
        return List.of(
                "%s: %,d users, %,d follows, %,d posts".formatted(name, graph.size(), graph.follows(), history.size()),
                "%,d active users with %.0f followees on average, among them %,d heavy readers with %.0f"
                        .formatted(
                                cast.active().length,
                                graph.meanFollowees(cast.active()),
                                cast.heavyReaders().length,
                                graph.meanFollowees(cast.heavyReaders())),
                "%,d posting authors with %.0f followers on average; %d pulled authors, above %,d followers"
                        .formatted(
                                cast.posters().length,
                                graph.meanFollowers(cast.posters()),
                                cast.pulled().length,
                                cast.threshold()));
    }
}
