package dev.tideline.system.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** An alert on a metric that does not exist never fires, and nothing else would tell. */
class MonitoringIT extends SystemTest {
    @Test
    void everyMetricAndLabelOfTheAlertsAndTheDashboardIsExported() throws IOException {
        reader.follow(author).page();

        for (List<Query> queries : List.of(MonitoringFiles.ofAlerts(), MonitoringFiles.ofDashboard())) {
            await().pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> {
                List<Series> exported = scrape();
                assertThat(queries)
                        .isNotEmpty()
                        .flatMap(query -> query.missingFrom(exported))
                        .isEmpty();
            });
        }
    }

    @Test
    void aSlipInAQueryWouldBeNoticed() {
        List<Series> exported = scrape();

        assertThat(new Query("sum by (reason) (tideline_fanout_skips_total{reason=\"pulled\"})", "{{reason}}")
                        .missingFrom(exported))
                .isEmpty();
        assertThat(List.of(
                        new Query("tideline_fanout_skips{job=\"tideline\"}", ""),
                        new Query("tideline_fanout_skips_total{reason=\"pushed\"}", ""),
                        new Query("tideline_fanout_skips_total{cause=~\".+\"}", ""),
                        new Query("sum by (cause) (tideline_fanout_skips_total{job=\"tideline\"})", ""),
                        new Query("tideline_fanout_skips_total{job=\"tideline\"}", "{{ $labels.cause }}"),
                        new Query("rate(tideline_fanout_skips[5m])", "")))
                .allSatisfy(query -> assertThat(query.missingFrom(exported)).hasSize(1));
    }

    private static List<Series> scrape() {
        return Tideline.SERVICES.stream()
                .flatMap(service -> Series.scraped(
                        tideline.operator(service)
                                .get("/actuator/prometheus")
                                .expect(200)
                                .body(),
                        Map.of("job", "tideline", "service", service, "instance", service)))
                .toList();
    }
}
