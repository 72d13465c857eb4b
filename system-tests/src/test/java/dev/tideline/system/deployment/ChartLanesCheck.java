package dev.tideline.system.deployment;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.fixture.SystemTest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.junit.jupiter.api.Test;

/** Compares the chart's autoscaling with what a running worker consumes. It needs Helm, like {@link ChartCheck}. */
class ChartLanesCheck extends SystemTest {
    private record Subscription(String group, String topic) {}

    @Test
    void kedaWatchesExactlyWhatWorkersConsumeAndAllowsAWorkerForEachPartition() {
        Keda.Scaling scaling =
                Manifests.parse(Chart.example()).only(Keda.ScaledObject.class).spec();
        Map<Subscription, Long> watched = scaling.triggers().stream()
                .map(Keda.Trigger::metadata)
                .collect(toMap(lag -> new Subscription(lag.consumerGroup(), lag.topic()), lag ->
                        (long) scaling.maxReplicaCount()));

        try (Admin kafka =
                Admin.create(Map.of("bootstrap.servers", tideline.stack().kafkaBootstrapServers()))) {
            await().untilAsserted(() -> assertThat(heldPartitions(kafka)).isEqualTo(watched));
        }
    }

    private static Map<Subscription, Long> heldPartitions(Admin kafka) throws ExecutionException, InterruptedException {
        List<String> groups = kafka.listGroups().all().get().stream()
                .map(GroupListing::groupId)
                .toList();
        return kafka.describeConsumerGroups(groups).all().get().values().stream()
                .flatMap(group -> group.members().stream()
                        .flatMap(member -> member.assignment().topicPartitions().stream())
                        .map(partition -> new Subscription(group.groupId(), partition.topic())))
                .collect(groupingBy(subscription -> subscription, counting()));
    }
}
