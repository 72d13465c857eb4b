package dev.tideline.fanout.webhooks;

import dev.tideline.common.events.Lane;

/** Where events wait to be posted. Each queue has a consumer of its own, so that no new event waits for a retry. */
enum Queue {
    NEW(Lane.PUBLIC_EVENTS, "tideline.webhooks"),
    RETRIES(Lane.WEBHOOK_RETRIES, Lane.WEBHOOK_RETRIES.topic());

    final Lane lane;
    final String group;

    Queue(Lane lane, String group) {
        this.lane = lane;
        this.group = group;
    }
}
