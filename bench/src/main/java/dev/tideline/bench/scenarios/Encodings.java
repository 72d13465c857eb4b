package dev.tideline.bench.scenarios;

import dev.tideline.bench.BenchException;
import dev.tideline.bench.Progress;
import dev.tideline.bench.data.Texts;
import dev.tideline.bench.data.Users;
import dev.tideline.bench.encodings.Decoded;
import dev.tideline.bench.encodings.Encoding;
import dev.tideline.bench.encodings.ReadyJson;
import dev.tideline.bench.model.Page;
import dev.tideline.bench.report.Figure;
import dev.tideline.bench.report.Results;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.people.Profile;
import dev.tideline.common.posts.Post;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;

/** The bytes of a cached post, and the CPU from twenty of those to a reply, in the benchmark's own process. */
final class Encodings {
    private static final int PAGES = 200;
    private static final int PASSES = 250;
    private static final Profile AUTHOR = new Profile(Users.id(1), Users.handle(1), Users.displayName(1), null);
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private Encodings() {}

    static void run(Stage stage) {
        measure("compact", Decoded.compact(), stage.results);
        measure("Kryo", Decoded.kryo(), stage.results);
        measure("ready JSON", new ReadyJson(), stage.results);
    }

    /** The fastest pass counts, which is one after the compilers have done their work. */
    private static void measure(String name, Encoding encoding, Results results) {
        List<List<byte[]>> pages = pagesIn(encoding);
        Encoding product = Decoded.compact();
        if (!Arrays.equals(
                encoding.reply(pages.get(0), AUTHOR),
                product.reply(pagesIn(product).get(0), AUTHOR))) {
            throw new BenchException("The encoding " + name + " gives another reply than the product's.");
        }
        long fastest = Long.MAX_VALUE;
        LongSummaryStatistics replies = new LongSummaryStatistics();
        for (int pass = 0; pass < PASSES; pass++) {
            long start = THREADS.getCurrentThreadCpuTime();
            pages.forEach(page -> replies.accept(encoding.reply(page, AUTHOR).length));
            fastest = Math.min(fastest, THREADS.getCurrentThreadCpuTime() - start);
        }
        Progress.say("Encoding, %s: replies of %.0f bytes".formatted(name, replies.getAverage()));
        results.add(Figure.of(
                "Encoding, " + name + ": bytes of a post",
                pages.stream()
                        .flatMap(List::stream)
                        .mapToInt(post -> post.length)
                        .average()
                        .orElseThrow()));
        results.add(Figure.of("Encoding, " + name + ": CPU of a page, µs", fastest / 1e3 / PAGES));
    }

    private static List<List<byte[]>> pagesIn(Encoding encoding) {
        return IntStream.range(0, PAGES)
                .mapToObj(page -> IntStream.range(0, Page.SIZE)
                        .mapToObj(place -> encoding.store(post(page * Page.SIZE + place)))
                        .toList())
                .toList();
    }

    private static Post post(int number) {
        Texts.Content content = Texts.of(number);
        PostId id = new PostId(Users.id(number).value());
        return new Post(id, AUTHOR.id(), content.text(), content.link(), Snowflakes.timeOf(id), Snowflakes.timeOf(id));
    }
}
