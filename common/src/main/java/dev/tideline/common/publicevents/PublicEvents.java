package dev.tideline.common.publicevents;

import static org.apiguardian.api.API.Status.INTERNAL;

import org.apiguardian.api.API;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.stereotype.Component;

/** Knows whether anybody listens to public events. */
@API(status = INTERNAL)
@Component
@EnableConfigurationProperties(PublicEventSettings.class)
public final class PublicEvents {
    private final boolean areWanted;

    public PublicEvents(PublicEventSettings settings, @Value("${tideline.webhook.url:}") String webhookUrl) {
        this.areWanted = settings.enabled() || !webhookUrl.isBlank();
    }

    public boolean areWanted() {
        return areWanted;
    }
}
