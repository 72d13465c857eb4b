package dev.tideline.bench.data;

import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What posts say. Lengths are log-normal, with a median of 100 characters and a limit of 500. Some have a link. */
public final class Texts {
    /** The body of a request to post. */
    public record Content(String text, @Nullable String link) {}

    private static final int MEDIAN = 100;
    private static final double SIGMA = 0.7;
    private static final int LONGEST = 500;
    private static final double WITH_LINK = 0.15;
    private static final String[] WORDS = """
            the the the a a of of and and to to in is it that for on with we you this was at from not but today
            tide harbour morning release coffee garden train people finally reading photo weekend question thread
            because little think really never another project weather library music evening walked started
            again, though, here. done. why? yes! "quoted" café naïve — 海
            """.strip().split("\\s+", -1);
    private static final String PROSE = new SplittableRandom(0)
            .ints(100_000, 0, WORDS.length)
            .mapToObj(word -> WORDS[word])
            .collect(Collectors.joining(" "));

    private Texts() {}

    public static Content of(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        // Three uniform numbers add up to a bell that is near enough, and the same on every JDK.
        double bell = 2 * (random.nextDouble() + random.nextDouble() + random.nextDouble()) - 3;
        int length = (int) Math.min(LONGEST, MEDIAN * StrictMath.exp(SIGMA * bell));
        int start = random.nextInt(PROSE.length() - LONGEST);
        return new Content(
                PROSE.substring(start, start + length),
                random.nextDouble() < WITH_LINK ? "https://example.org/articles/" + random.nextInt(1 << 30) : null);
    }
}
