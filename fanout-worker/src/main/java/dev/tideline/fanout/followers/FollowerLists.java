package dev.tideline.fanout.followers;

import static java.util.stream.Collectors.toMap;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.cache.Packer;
import dev.tideline.common.cache.Unpacker;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.redis.Command;
import dev.tideline.common.redis.Keys;
import dev.tideline.common.redis.Lifetimes;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.RedisUnavailableException;
import dev.tideline.common.redis.Script;
import dev.tideline.common.redis.Session;
import dev.tideline.common.timeline.Joiners;
import dev.tideline.common.timeline.Timelines;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apiguardian.api.API;
import org.springframework.stereotype.Component;

/**
 * Remembers the <em>active</em> followers of an author, those with a feed in Redis, so that his next post needs neither
 * Postgres nor a look at all the others.
 *
 * <p>What always holds: a remembered list, with the readers who have <em>joined</em> since, has every follower whose
 * feed was filled with this author in it. No invalidation is needed for that. A worker first opens the author's list of
 * joiners under a random token, then asks who follows and who has a feed, and stores the answer under that token. A
 * fill starts its key, reads the followees, joins their open lists, and only then reads posts. So a fill that joined
 * before the opening is in the answer, one that joined after it is a joiner, and one that joins after the look for a
 * post finds that post in Postgres. When the joiners are lost their token goes with them, and nothing stored under it
 * is used.
 *
 * <p>On a cluster the token is a sum, which also has those of the {@link Joiners era}. So a fill that cannot reach the
 * joiners ends the era instead, and the same three cases hold.
 *
 * <p>A list may have too many, such as a former follower. Her reads filter out what she is sent.
 */
@Component
public class FollowerLists {
    private static final Script OPEN = Script.load("followers/open.lua");
    private static final byte FORMAT = 1;
    private static final int PREFIX_BYTES = 1 + Integer.BYTES;

    /** The end of an era costs every list, so it should seldom come by itself. */
    private static final int LIFETIMES_AN_ERA = 30;

    private final Redis redis;
    private final Timelines timelines;
    private final FollowerListSettings settings;
    private final Counter hits;
    private final Counter loads;

    FollowerLists(Redis redis, Timelines timelines, FollowerListSettings settings, MeterRegistry meters) {
        this.redis = redis;
        this.timelines = timelines;
        this.settings = settings;
        this.hits = meters.counter("tideline.cache.hits", "cache", "followers");
        this.loads = meters.counter("tideline.cache.loads", "cache", "followers");
    }

    /** What was found for some of an author's followers. */
    public final class Lookup {
        private final String key;
        private final OptionalLong token;
        private final Optional<List<UserId>> active;

        private Lookup(String key, OptionalLong token, Optional<List<UserId>> active) {
            this.key = key;
            this.token = token;
            this.active = active;
        }

        /** Empty if they are not remembered. */
        public Optional<List<UserId>> active() {
            return active;
        }

        /** Takes followers who were listed after this lookup, and returns those who may need a push. */
        public List<UserId> narrowAndRemember(List<UserId> followers) {
            if (token.isEmpty()) {
                return followers;
            }
            List<UserId> withFeeds = timelines.whoHasAFeed(followers);
            byte[] list = ActiveFollowers.write(token.getAsLong(), withFeeds);
            Redis.bestEffort(() -> redis.session().call(Command.set(key, list, settings.lifetime())));
            loads.increment();
            return withFeeds;
        }
    }

    /** @deprecated the product looks up many authors at once */
    @Deprecated
    public Lookup lookUp(UserId author) {
        return lookUp(List.of(author), Keys::activeFollowers).get(0);
    }

    /** For audiences that are served in one piece. It takes one round for all these authors, who must be distinct. */
    @API(status = INTERNAL)
    public Map<UserId, Lookup> lookUpEach(List<UserId> authors) {
        List<Lookup> found = lookUp(authors, Keys::activeFollowers);
        return IntStream.range(0, authors.size()).boxed().collect(toMap(authors::get, found::get));
    }

    public Lookup lookUp(UserId author, PeopleApi.Chunk chunk) {
        return lookUp(List.of(author), his -> Keys.activeFollowers(his, chunk.from(), chunk.until()))
                .get(0);
    }

    private List<Lookup> lookUp(List<UserId> authors, Function<UserId, String> keyOf) {
        try {
            if (settings.areOn()) {
                return read(authors, keyOf);
            }
        } catch (RedisUnavailableException e) {
            // A server that is full, or just back, may still take the pushes.
        }
        return authors.stream()
                .map(author -> new Lookup(keyOf.apply(author), OptionalLong.empty(), Optional.empty()))
                .toList();
    }

    private List<Lookup> read(List<UserId> authors, Function<UserId, String> keyOf) {
        Session session = redis.session();
        List<Command<byte[]>> commands = new ArrayList<>();
        for (UserId author : authors) {
            commands.add(open(session, Keys.joiners(author), settings.lifetime()));
            commands.add(Command.get(keyOf.apply(author)));
        }
        for (String era : Joiners.eraKeys(session)) {
            commands.add(open(session, era, settings.lifetime().multipliedBy(LIFETIMES_AN_ERA)));
        }
        List<byte[]> replies = session.pipeline(commands);
        List<byte[]> era = replies.subList(2 * authors.size(), replies.size());
        return IntStream.range(0, authors.size())
                .mapToObj(i -> found(keyOf.apply(authors.get(i)), replies.get(2 * i), replies.get(2 * i + 1), era))
                .toList();
    }

    private static Command<byte[]> open(Session session, String list, Duration life) {
        return session.marked(list, mark -> {
            byte[] header = new Packer()
                    .count(FORMAT)
                    .integer(mark)
                    .number(ThreadLocalRandom.current().nextLong())
                    .toBytes();
            List<byte[]> arguments = List.of(
                    Arrays.copyOf(header, PREFIX_BYTES),
                    header,
                    Script.number(Lifetimes.jittered(life).toMillis()),
                    Script.number(Joiners.LONGEST_LIST));
            return OPEN.callForBytes(list, arguments).clearingWrongType();
        });
    }

    private Lookup found(String key, byte[] joined, byte[] list, List<byte[]> era) {
        Unpacker joiners = new Unpacker(joined, PREFIX_BYTES);
        long token = joiners.number()
                + era.stream()
                        .mapToLong(part -> new Unpacker(part, PREFIX_BYTES).number())
                        .sum();
        Optional<List<UserId>> active = ActiveFollowers.read(token, list, joiners);
        if (active.isPresent()) {
            hits.increment();
        }
        return new Lookup(key, OptionalLong.of(token), active);
    }
}
