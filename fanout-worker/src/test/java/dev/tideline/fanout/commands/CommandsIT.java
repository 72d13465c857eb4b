package dev.tideline.fanout.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.fanout.testing.WorkerTest;
import dev.tideline.system.client.Client;
import dev.tideline.system.client.User;
import java.util.List;
import org.junit.jupiter.api.Test;

class CommandsIT extends WorkerTest {
    private final Client worker = service.operator();

    @Test
    void aDamagedFeedIsFoundAndRebuilt() {
        String feed = "/actuator/feeds/" + reader.id();
        assertThat(worker.get(feed).expect(200).text("state")).isEqualTo("not_cached");
        fill(people.follow(reader, author));
        List<Long> posts = User.newestFirst(List.of(publish(author), publish(author), publish(author)));
        store.delete(posts.get(2));
        service.redis().zremrangebyrank("feed:" + reader.id(), 1, 1);

        assertThat(worker.get(feed).body())
                .contains(
                        "\"state\":\"incomplete\"",
                        "\"missing\":[\"%d\"],\"surplus\":[\"%d\"]".formatted(posts.get(0), posts.get(2)));
        assertThat(worker.send("POST", feed).expect(200).body())
                .contains("\"state\":\"complete\"", "\"missing\":[],\"surplus\":[]");
        assertThat(feedOf(reader)).isEqualTo(posts.subList(0, 2));
        worker.get("/actuator/feeds/abc").expectBadField("id");
        worker.get("/actuator/feeds/1").expectProblem(404, "not_found");
    }

    @Test
    void aWarmUpBringsBackALostFeed() {
        long post = publish(author);
        fill(people.follow(reader, author));
        people.noteRead(idOf(reader));
        service.redis().del("feed:" + reader.id());

        worker.send("POST", "/actuator/warmup").expect(204);

        await().untilAsserted(() -> assertThat(feedOf(reader)).containsExactly(post));
    }
}
