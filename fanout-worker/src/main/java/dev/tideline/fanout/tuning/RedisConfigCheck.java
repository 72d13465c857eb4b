package dev.tideline.fanout.tuning;

import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.RedisUnavailableException;
import dev.tideline.common.redis.Session;
import dev.tideline.common.timeline.TimelineSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Checks that Redis's settings suit Tideline. Warns at the start, and again for each new life of a server, with the
 * line that mends the setting.
 */
@Component
class RedisConfigCheck {
    private static final Logger log = LoggerFactory.getLogger(RedisConfigCheck.class);

    /** A header, a floor, and the one ID that is there between an insert and its trim. */
    private static final int MEMBERS_BESIDE_IDS = 3;

    private final Redis redis;
    private final TimelineSettings timelineSettings;
    private int advisedLife;

    RedisConfigCheck(Redis redis, TimelineSettings timelineSettings) {
        this.redis = redis;
        this.timelineSettings = timelineSettings;
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void advise() {
        Session session = redis.session();
        if (!session.isWhole() || session.markOfAll() == advisedLife) {
            return;
        }
        advisedLife = session.markOfAll();
        try {
            session.configuration("*max*")
                    .forEach((server, settings) ->
                            faults(settings).forEach(fault -> log.warn("Redis at {} {}", server, fault)));
        } catch (RedisUnavailableException e) {
            log.info("Redis does not show its settings, so they are not checked: {}", e.getMessage());
        }
    }

    private List<String> faults(Map<String, String> settings) {
        List<String> faults = new ArrayList<>();
        String entries = settings.containsKey("zset-max-listpack-entries")
                ? "zset-max-listpack-entries"
                : "zset-max-ziplist-entries";
        long needed = (long) timelineSettings.cap() + MEMBERS_BESIDE_IDS;
        if (Long.parseLong(settings.getOrDefault(entries, "0")) < needed) {
            faults.add("needs many times the memory for a full feed. Add to redis.conf: " + entries + " " + needed);
        }
        if ("noeviction".equals(settings.get("maxmemory-policy"))) {
            faults.add("will refuse writes when it is full. Add to redis.conf: maxmemory-policy allkeys-lru");
        }
        return faults;
    }
}
