package dev.tideline.bench.data;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Who follows whom. Users are numbered from 0, and every list is in ascending order and must not be changed. */
public final class Graph {
    private final int[][] followees;
    private final int[][] followers;

    /** Takes each user's followees: sorted, distinct, and without herself. */
    public Graph(int[][] followees) {
        this.followees = followees;
        this.followers = reversed(followees);
    }

    public int size() {
        return followees.length;
    }

    public IntStream users() {
        return IntStream.range(0, size());
    }

    public long follows() {
        return Arrays.stream(followees).mapToLong(list -> list.length).sum();
    }

    public int[] followeesOf(int user) {
        return followees[user];
    }

    public int[] followersOf(int user) {
        return followers[user];
    }

    public double meanFollowees(int[] users) {
        return Arrays.stream(users)
                .map(user -> followees[user].length)
                .average()
                .orElse(0);
    }

    public double meanFollowers(int[] users) {
        return Arrays.stream(users)
                .map(user -> followers[user].length)
                .average()
                .orElse(0);
    }

    /** The same for equal graphs, in every run. */
    public int fingerprint() {
        return Arrays.deepHashCode(followees);
    }

    private static int[][] reversed(int[][] lists) {
        int[] counts = new int[lists.length];
        Arrays.stream(lists).flatMapToInt(Arrays::stream).forEach(target -> counts[target]++);
        int[][] reversed = Arrays.stream(counts).mapToObj(int[]::new).toArray(int[][]::new);
        for (int user = lists.length - 1; user >= 0; user--) {
            for (int target : lists[user]) {
                reversed[target][--counts[target]] = user;
            }
        }
        return reversed;
    }
}
