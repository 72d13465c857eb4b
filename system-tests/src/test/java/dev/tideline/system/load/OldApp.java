package dev.tideline.system.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** An app that is moving in: a real follow graph, and made-up posts. It writes its files, and knows its feeds. */
final class OldApp {
    private static final Instant FIRST_POST = Instant.parse("2015-01-01T00:00:00Z");
    private static final Duration BETWEEN_POSTS = Duration.ofMinutes(5);

    private record Follow(int user, int target) {}

    private final Random random = new Random(1);
    private final List<Follow> follows;
    private final List<Integer> users;

    /** The author of each post, oldest first. A post's place here is its external ID. */
    private final List<Integer> authors;

    /**
     * @param graph an edge list as SNAP publishes them, gzipped
     * @param share how much of it to take, from its start, and how much of a million posts
     */
    OldApp(Path graph, double share) throws IOException {
        try (var lines =
                new BufferedReader(new InputStreamReader(new GZIPInputStream(Files.newInputStream(graph)), UTF_8))) {
            List<Follow> all = lines.lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split("\t", -1))
                    .map(ends -> new Follow(Integer.parseInt(ends[0]), Integer.parseInt(ends[1])))
                    .toList();
            follows = all.subList(0, (int) (all.size() * share));
        }
        users = follows.stream()
                .flatMap(follow -> Stream.of(follow.user(), follow.target()))
                .distinct()
                .toList();
        authors = Stream.generate(() -> users.get(random.nextInt(users.size())))
                .limit((long) (1_000_000 * share))
                .toList();
    }

    /** The posts are in no order, so that they land all over the cached feeds. */
    void writeFiles(Path folder) throws IOException {
        List<Integer> posts =
                new ArrayList<>(IntStream.range(0, authors.size()).boxed().toList());
        Collections.shuffle(posts, random);
        write(folder.resolve("users.csv"), "subject,handle", users.stream().map(user -> user + "," + handleOf(user)));
        write(
                folder.resolve("follows.csv"),
                "user,target",
                follows.stream().map(follow -> follow.user() + "," + follow.target()));
        write(
                folder.resolve("posts.csv"),
                "external_id,author,created_at,text",
                posts.stream()
                        .map(post -> "%d,%d,%s,%s"
                                .formatted(
                                        post,
                                        authors.get(post),
                                        FIRST_POST.plus(BETWEEN_POSTS.multipliedBy(post)),
                                        textOf(post))));
    }

    int rows() {
        return users.size() + follows.size() + authors.size();
    }

    int posts() {
        return authors.size();
    }

    /** These rows are refused. */
    long selfFollows() {
        return follows.stream()
                .filter(follow -> follow.user() == follow.target())
                .count();
    }

    /** Different users who follow somebody, with a chance that grows with how many they follow. */
    List<Integer> readers(int count) {
        return Stream.generate(() -> follows.get(random.nextInt(follows.size())).user())
                .distinct()
                .limit(count)
                .toList();
    }

    /** The texts, newest first. */
    List<String> feedOf(int reader) {
        Set<Integer> read = Stream.concat(
                        Stream.of(reader),
                        follows.stream()
                                .filter(follow -> follow.user() == reader)
                                .map(Follow::target))
                .collect(Collectors.toSet());
        return IntStream.iterate(authors.size() - 1, post -> post >= 0, post -> post - 1)
                .filter(post -> read.contains(authors.get(post)))
                .mapToObj(OldApp::textOf)
                .toList();
    }

    long followersOf(int user) {
        return follows.stream()
                .filter(follow -> follow.target() == user && follow.user() != user)
                .count();
    }

    static String handleOf(int user) {
        return "user" + user;
    }

    private static String textOf(int post) {
        return "This is post number " + post + " of the old app and about as long as a usual one is";
    }

    private static void write(Path file, String header, Stream<String> rows) throws IOException {
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
            Stream.concat(Stream.of(header), rows).forEach(out::println);
        }
    }
}
