package dev.tideline.fanout.commands;

import dev.tideline.fanout.refill.WarmUp;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

/** An operator's command to fill the missing feeds of recent readers. */
@Component
@Endpoint(id = "warmup")
class WarmUpCommand {
    private static final Logger log = LoggerFactory.getLogger(WarmUpCommand.class);

    private final WarmUp warmUp;

    WarmUpCommand(WarmUp warmUp) {
        this.warmUp = warmUp;
    }

    @WriteOperation
    void start() {
        warmUp.restart();
        log.info("An operator started a warm-up");
    }
}
