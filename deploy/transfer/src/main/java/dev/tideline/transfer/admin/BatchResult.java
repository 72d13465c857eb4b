package dev.tideline.transfer.admin;

import static java.util.Objects.requireNonNullElse;
import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.List;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** What the server did with a batch. Each row is added, was there already, or is refused. */
@API(status = INTERNAL)
public record BatchResult(int added, int existing, List<Refusal> refused) {
    /**
     * A row that was not taken.
     *
     * @param row its index in the batch
     * @param missing null unless the row is right in itself, and only names things that the system does not have
     */
    public record Refusal(int row, String reason, @Nullable Missing missing) {}

    /** Subjects and external IDs. */
    public record Missing(List<String> users, List<String> posts) {
        public Missing(@Nullable List<String> users, @Nullable List<String> posts) {
            this.users = requireNonNullElse(users, List.of());
            this.posts = requireNonNullElse(posts, List.of());
        }
    }

    int size() {
        return added + existing + refused.size();
    }

    BatchResult followedBy(BatchResult next) {
        Stream<Refusal> shifted = next.refused.stream()
                .map(refusal -> new Refusal(size() + refusal.row(), refusal.reason(), refusal.missing()));
        return new BatchResult(
                added + next.added,
                existing + next.existing,
                Stream.concat(refused.stream(), shifted).toList());
    }
}
