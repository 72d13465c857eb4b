package dev.tideline.posts.images;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.images.ImageUrls;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.problems.Problem;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/** Removes expired uploads and unused images. An object goes before its row, so a crash only repeats the removal. */
@Component
class Sweeper {
    private static final Logger log = LoggerFactory.getLogger(Sweeper.class);

    /** Then the other table gets its turn. */
    private static final int MOST_IN_A_ROW = 200;

    private final Optional<Bucket> bucket;
    private final Uploads uploads;
    private final Images images;
    private final PeopleApi people;
    private final TransactionTemplate transactions;

    Sweeper(
            Optional<Bucket> bucket,
            Uploads uploads,
            Images images,
            PeopleApi people,
            TransactionTemplate transactions) {
        this.bucket = bucket;
        this.uploads = uploads;
        this.images = images;
        this.people = people;
        this.transactions = transactions;
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void sweep() {
        bucket.ifPresent(store -> {
            repeat(() -> removeAnUpload(store));
            repeat(() -> reviewAnImage(store));
        });
    }

    private void repeat(BooleanSupplier step) {
        try {
            boolean foundOne = true;
            for (int done = 0; foundOne && done < MOST_IN_A_ROW; done++) {
                foundOne = transactions.execute(transaction -> step.getAsBoolean());
            }
        } catch (Problem | DataAccessException | TransactionException e) {
            log.warn(
                    "Images wait for their removal: {}",
                    NestedExceptionUtils.getMostSpecificCause(e).toString());
        }
    }

    private boolean removeAnUpload(Bucket store) {
        Optional<String> expired = uploads.claimExpired();
        expired.ifPresent(key -> {
            store.remove(Upload.objectOf(key));
            uploads.noteRemoved(key);
        });
        return expired.isPresent();
    }

    /** If the avatar is replaced just after the question, its release waits for this row, and brings it up again. */
    private boolean reviewAnImage(Bucket store) {
        Optional<Images.Due> due = images.claimDue();
        due.ifPresent(image -> {
            if (people.avatars(Set.of(new UserId(image.ownerId()))).contains(image.name())) {
                images.keep(image.name());
            } else {
                store.remove(ImageUrls.objectOf(image.name()));
                images.noteRemoved(image.name());
            }
        });
        return due.isPresent();
    }
}
