package dev.tideline.system.nemesis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Makes a seed's rounds of episodes: every fault alone, and then pairs until there are enough. */
final class Schedule {
    private static final int EPISODES_A_ROUND = 5;

    private Schedule() {}

    static List<List<Episode>> of(long seed, int faults) {
        Random random = new Random(seed);
        List<Fault> all = Fault.all();
        List<Episode> episodes = new ArrayList<>();
        all.forEach(fault -> episodes.add(episode(random, fault)));
        Set<Set<Fault>> pairs = new HashSet<>();
        while (all.size() + 2 * pairs.size() < faults) {
            Fault one = all.get(random.nextInt(all.size()));
            Fault other = all.get(random.nextInt(all.size()));
            if (!one.part().equals(other.part()) && pairs.add(Set.of(one, other))) {
                episodes.add(episode(random, one, other));
            }
        }
        Collections.shuffle(episodes, random);

        // What a fault excuses stays excused for the rest of its round, so episodes that excuse the same go together.
        episodes.sort(Comparator.comparing(Episode::sparesCachedPages)
                .thenComparing(Episode::excuse)
                .thenComparing(Episode::mayDelayChanges));
        List<List<Episode>> rounds = new ArrayList<>();
        for (int from = 0; from < episodes.size(); from += EPISODES_A_ROUND) {
            rounds.add(episodes.subList(from, Math.min(from + EPISODES_A_ROUND, episodes.size())));
        }
        Collections.shuffle(rounds, random);
        return rounds;
    }

    /**
     * Most are short. Some outlast a worker's session and the producer's time-out, and a few every time-out, the
     * gateway's too. A service that apps call is not frozen that long, as only the gateway could answer for it.
     */
    private static Episode episode(Random random, Fault... faults) {
        int dice = random.nextInt(100);
        boolean mayBeLong = Stream.of(faults).noneMatch(Fault::silencesApps);
        return Episode.of(dice < 7 && mayBeLong ? 25 : dice < 20 ? 9 : 1 + random.nextInt(4), faults);
    }
}
