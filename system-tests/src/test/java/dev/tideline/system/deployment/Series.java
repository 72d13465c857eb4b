package dev.tideline.system.deployment;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A time series as Prometheus stores it. */
record Series(String metric, Map<String, String> labels) {
    private static final Pattern LABEL = Pattern.compile("(\\w+)=\"([^\"]*)\"");

    /** What a scrape of this page adds: its series and {@code up}, all with the labels of the target. */
    static Stream<Series> scraped(String page, Map<String, String> target) {
        return Stream.concat(page.lines().filter(line -> !line.startsWith("#")), Stream.of("up 1"))
                .map(line -> {
                    Map<String, String> labels = new HashMap<>();
                    LABEL.matcher(line).results().forEach(label -> labels.put(label.group(1), label.group(2)));
                    labels.putAll(target);
                    return new Series(line.split("[{ ]", 2)[0], labels);
                });
    }
}
