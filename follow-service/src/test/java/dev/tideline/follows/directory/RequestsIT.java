package dev.tideline.follows.directory;

import dev.tideline.follows.testing.FollowServiceTest;
import dev.tideline.system.fixture.Samples;
import dev.tideline.testkit.requests.Limits;
import dev.tideline.testkit.requests.Spellings;
import dev.tideline.testkit.requests.WebClients;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** What the service takes and refuses, however a client sends it. */
class RequestsIT extends FollowServiceTest {
    /** No route of this service looks a post up, so any ID will do. */
    private final Samples samples = new Samples(author, 1, reader);

    @TestFactory
    Stream<DynamicTest> everyBodyHasItsLimits() {
        return new Limits(samples, service.routes()).ofBodies();
    }

    @Test
    void everyPageHasItsLimit() {
        new Limits(samples, service.routes()).everyPageHasItsLimit();
    }

    @TestFactory
    Stream<DynamicTest> everySpellingGivesTheCleanResult() {
        return new Spellings(samples, database).on(service.routes());
    }

    @Test
    void aListedOriginIsGrantedAPreflightWithoutATokenAndMayReadARefusal() {
        WebClients.checkListedOrigin(service.anybody(), "/users/me", "DELETE");
    }
}
