package dev.tideline.fanout.commands;

import dev.tideline.fanout.lanes.DeadLetters;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

/**
 * An operator's commands to list, replay and discard dead letters. Each command answers with the letters that it dealt
 * with.
 */
@Component
@Endpoint(id = "deadletters")
class DeadLetterCommands {
    private static final Logger log = LoggerFactory.getLogger(DeadLetterCommands.class);

    record Listing(List<DeadLetters.Letter> letters) {}

    private final DeadLetters deadLetters;

    DeadLetterCommands(DeadLetters deadLetters) {
        this.deadLetters = deadLetters;
    }

    @ReadOperation
    Listing list() {
        return new Listing(deadLetters.list());
    }

    @WriteOperation
    Listing replay() {
        return logged("replayed", deadLetters.replay());
    }

    @DeleteOperation
    Listing discard() {
        return logged("discarded", deadLetters.discard());
    }

    private static Listing logged(String deed, List<DeadLetters.Letter> letters) {
        log.info("An operator {} {} dead letters", deed, letters.size());
        return new Listing(letters);
    }
}
