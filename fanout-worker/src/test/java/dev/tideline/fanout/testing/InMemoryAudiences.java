package dev.tideline.fanout.testing;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.AudiencesApi;
import dev.tideline.common.people.PeopleApi;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.context.annotation.Primary;
import org.springframework.stereotype.Component;

/** Takes the place of the worker's HTTP client, and answers from the in-memory follow-service. */
@Component
@Primary
public final class InMemoryAudiences implements AudiencesApi {
    private final PeopleApi people;
    private final AtomicInteger calls = new AtomicInteger();
    private volatile boolean away;

    InMemoryAudiences(PeopleApi people) {
        this.people = people;
    }

    public int calls() {
        return calls.get();
    }

    public void whileAway(Runnable steps) {
        away = true;
        try {
            steps.run();
        } finally {
            away = false;
        }
    }

    @Override
    public List<PeopleApi.Audience> audiences(List<UserId> authors, int largeAbove) {
        calls.incrementAndGet();
        if (away) {
            throw new IllegalStateException("A test has taken follow-service away");
        }
        return authors.stream()
                .map(author -> people.audience(author, largeAbove))
                .toList();
    }
}
