package dev.tideline.follows.feeds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.internal.InternalClients;
import dev.tideline.common.people.AudiencesApi;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.people.PeopleApi.Audience;
import dev.tideline.follows.pulling.PulledAuthors;
import dev.tideline.follows.testing.FollowServiceTest;
import dev.tideline.system.client.User;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Three followers are a large audience here, and four are over the threshold. */
class AudiencesIT extends FollowServiceTest {
    private static final Audience LARGE = new Audience(Audience.Size.LARGE, List.of());
    private static final Audience PULLED = new Audience(Audience.Size.PULLED, List.of());
    private static final Audience NOBODY = new Audience(Audience.Size.SMALL, List.of());

    private final AudiencesApi api = service.bean(InternalClients.class)
            .of(AudiencesApi.class, "follow-service", URI.create("http://127.0.0.1:" + service.port()));
    private final PeopleApi people = service.bean(InternalClients.class)
            .of(PeopleApi.class, "follow-service", URI.create("http://127.0.0.1:" + service.port()));

    @Test
    void audiencesComeInTheOrderAsked() {
        reader.follow(author);
        UserId popular = withFollowers(3);

        assertThat(api.audiences(List.of(popular, new UserId(1), idOf(author), idOf(reader)), 2))
                .containsExactly(LARGE, NOBODY, new Audience(Audience.Size.SMALL, List.of(idOf(reader))), NOBODY);
    }

    @Test
    void anAuthorOverTheThresholdIsPulledAtOnceAndSkippedWhenReadersKnow() {
        UserId star = withFollowers(4);

        assertThat(api.audiences(List.of(star), 2)).containsExactly(LARGE);
        assertThat(service.bean(PulledAuthors.class).all()).contains(star);

        database.run("update pulled_authors set since = since - interval '1 minute' where user_id = ?", star.value());
        assertThat(api.audiences(List.of(star, idOf(author)), 2)).containsExactly(PULLED, NOBODY);
    }

    @Test
    void anAuthorWhoIsBeingPushedAgainIsNotSkipped() {
        database.run(
                "insert into pulled_authors (user_id, since, resuming) values (?, now() - interval '1 day', 1)",
                author.id());

        assertThat(api.audiences(List.of(idOf(author)), 2)).containsExactly(NOBODY);
    }

    @Test
    void forNewPostsAnAuthorOverTheThresholdIsSkippedAtOnce() {
        reader.follow(author);

        assertThat(people.audienceOfEach(List.of(withFollowers(4), idOf(author), new UserId(1), withFollowers(3)), 2))
                .containsExactly(PULLED, new Audience(Audience.Size.SMALL, List.of(idOf(reader))), NOBODY, LARGE);
    }

    @Test
    void followeesComeInTheOrderAskedWithTheirVersions() {
        reader.follow(author);

        assertThat(people.followeesOfEach(List.of(idOf(author), new UserId(1), idOf(reader))))
                .containsExactly(
                        new PeopleApi.Followees(0, Set.of()),
                        new PeopleApi.Followees(0, Set.of()),
                        new PeopleApi.Followees(1, Set.of(idOf(author))));
    }

    @Test
    void tooManyAuthorsAreRefused() {
        service.internal()
                .send(
                        "POST",
                        "/internal/audiences?largeAbove=2",
                        Collections.nCopies(AudiencesApi.MOST_AUTHORS + 1, "\"1\"")
                                .toString())
                .expectBadField("authors");
    }

    private static UserId withFollowers(int count) {
        User author = signUp();
        IntStream.range(0, count).forEach(i -> signUp().follow(author));
        return idOf(author);
    }

    private static UserId idOf(User user) {
        return new UserId(user.id());
    }
}
