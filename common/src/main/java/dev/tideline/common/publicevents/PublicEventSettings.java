package dev.tideline.common.publicevents;

import static org.apiguardian.api.API.Status.INTERNAL;

import org.apiguardian.api.API;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** With {@code enabled}, public events are sent even if no webhook asks for them. */
@ConfigurationProperties("tideline.events")
@API(status = INTERNAL)
public record PublicEventSettings(@DefaultValue("false") boolean enabled) {}
