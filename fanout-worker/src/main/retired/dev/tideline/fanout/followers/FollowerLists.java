package dev.tideline.fanout.followers;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** @deprecated it remembers nobody. Ask {@link PeopleApi} for an author's followers */
@Deprecated
@Component
public class FollowerLists {

    /** The released metrics stay, at 0. */
    FollowerLists(MeterRegistry meters) {
        meters.counter("tideline.cache.hits", "cache", "followers").increment(0);
        meters.counter("tideline.cache.loads", "cache", "followers").increment(0);
    }

    /** The result of a look-up, which never finds anything. */
    public static final class Lookup {

        private Lookup() {}

        public Optional<List<UserId>> active() {
            return Optional.empty();
        }

        /** Returns those who may need a push, which is all of them. */
        public List<UserId> narrowAndRemember(List<UserId> followers) {
            return followers;
        }
    }

    public Lookup lookUp(UserId author) {
        return new Lookup();
    }

    public Lookup lookUp(UserId author, PeopleApi.Chunk chunk) {
        return new Lookup();
    }
}
