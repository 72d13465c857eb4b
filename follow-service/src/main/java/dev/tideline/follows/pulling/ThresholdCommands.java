package dev.tideline.follows.pulling;

import dev.tideline.common.problems.Problem;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Overrides {@code FEED_PULL_THRESHOLD} for all replicas, also across restarts, until the override is deleted. */
@Component
@Endpoint(id = "threshold")
class ThresholdCommands {
    private static final Logger log = LoggerFactory.getLogger(ThresholdCommands.class);

    record Threshold(int followers, boolean overridden) {}

    private final JdbcClient jdbc;
    private final PullSettings settings;

    ThresholdCommands(JdbcClient jdbc, PullSettings settings) {
        this.jdbc = jdbc;
        this.settings = settings;
    }

    @ReadOperation
    Threshold current() {
        return jdbc.sql("select followers, true as overridden from pull_threshold")
                .query(Threshold.class)
                .optional()
                .orElse(new Threshold(settings.pullThreshold(), false));
    }

    @WriteOperation
    Threshold override(@Selector String followers) {
        if (!followers.matches("[0-9]{1,9}")) {
            throw Problem.badField("followers", Problem.Flaw.INVALID, "must be a whole number from 0 to 999999999");
        }
        jdbc.sql(
                        "insert into pull_threshold (followers) values (?) on conflict (only_row) do update set followers = excluded.followers")
                .param(Integer.parseInt(followers))
                .update();
        log.info("An operator set the pull threshold to {}", followers);
        return current();
    }

    @DeleteOperation
    Threshold reset() {
        jdbc.sql("delete from pull_threshold").update();
        log.info("An operator reset the pull threshold");
        return current();
    }
}
