package dev.tideline.follows.pulling;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.requests.Fields;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

/** An operator's commands to list the pulled authors, to add one, and to take one out. */
@Component
@Endpoint(id = "pulled")
class PulledCommands {
    private static final Logger log = LoggerFactory.getLogger(PulledCommands.class);

    record Listing(Set<UserId> authors) {}

    private final PulledAuthors authors;

    PulledCommands(PulledAuthors authors) {
        this.authors = authors;
    }

    @ReadOperation
    Listing list() {
        return new Listing(authors.all());
    }

    @WriteOperation
    void pull(@Selector String id) {
        UserId author = Fields.userId("id", id);
        authors.pull(author);
        log.info("An operator made author {} pulled", author);
    }

    @DeleteOperation
    void push(@Selector String id) {
        UserId author = Fields.userId("id", id);
        authors.resumePushing(author);
        log.info("An operator made author {} pushed", author);
    }
}
