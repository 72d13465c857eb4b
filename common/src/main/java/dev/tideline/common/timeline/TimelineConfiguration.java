package dev.tideline.common.timeline;

import dev.tideline.common.redis.RedisConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Gives a service the classes that read and write timelines. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(TimelineSettings.class)
@Import({RedisConfiguration.class, Timelines.class, Watermark.class, Presence.class})
public class TimelineConfiguration {}
