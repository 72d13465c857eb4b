package dev.tideline.common.redis;

import io.lettuce.core.RedisException;
import io.micrometer.core.instrument.Counter;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.core.NestedExceptionUtils;

/**
 * Calls to the servers as one probe found them. Each method that calls is one round trip, or throws
 * {@link RedisUnavailableException}.
 */
public final class Session extends RetiredSession {
    // The superclass only holds released methods that the product no longer calls.
    private final Layout layout;
    private final Map<String, Link> links;
    private final List<Optional<Link>> ofPrimaries;
    private final Counter failures;

    Session(Layout layout, Map<String, Link> links, Counter failures) {
        this.layout = layout;
        this.links = links;
        this.ofPrimaries = layout.primaries().stream()
                .map(primary -> Optional.ofNullable(links.get(primary.address())))
                .toList();
        this.failures = failures;
    }

    /** Whether every key can be read. */
    public boolean isWhole() {
        return links.values().stream().filter(Link::settled).count()
                == layout.primaries().size();
    }

    /**
     * The start of the replication ID of the server that holds this key, which changes when it restarts or a replica
     * takes over. Whatever was stored under another mark may have missed writes, and must be treated as absent.
     */
    public int mark(String key) {
        return requireReadable(key).mark();
    }

    /** Changes when any server's mark does. */
    public int markOfAll() {
        return links.values().stream().mapToInt(Link::mark).sum();
    }

    public <T> T call(Command<T> command) {
        return reply(send(command, linkOf(command.key())));
    }

    /** Sends all the commands before it waits for the first reply. */
    @Override
    public <T> List<T> pipeline(List<Command<T>> batch) {
        return start(batch).get();
    }

    /** Sends the commands, and leaves it to the caller when to wait for the replies. */
    public <T> Supplier<List<T>> start(List<Command<T>> batch) {
        List<CompletableFuture<T>> sent = batch.stream()
                .map(command -> send(command, linkOf(command.key())))
                .toList();
        return () -> replies(sent);
    }

    /** For commands that depend on no mark, and so may follow a key to the server it has just moved to. */
    public <T> List<T> pipelineAnywhere(List<Command<T>> batch) {
        return replies(batch.stream()
                .map(command -> send(command, linkOf(command.key()))
                        .exceptionallyCompose(failure -> Layout.redirectIn(failure)
                                .map(address -> send(command, Optional.ofNullable(links.get(address))))
                                .orElseGet(() -> CompletableFuture.failedFuture(failure))))
                .toList());
    }

    public void delete(List<String> keys) {
        pipelineAnywhere(bySlot(keys).stream()
                .map(slot -> new Command<>(slot.get(0), redis -> redis.del(slot.toArray(String[]::new))))
                .toList());
    }

    /** Groups the keys that may share a command. */
    @Override
    public Collection<List<String>> bySlot(List<String> keys) {
        return layout.isCluster() || keys.isEmpty()
                ? keys.stream().collect(Collectors.groupingBy(layout::slotOf)).values()
                : List.of(keys);
    }

    /** The settings that match a pattern, for each primary that answers, by its address. */
    public Map<String, Map<String, String>> configuration(String pattern) {
        Map<String, Map<String, String>> settings = new HashMap<>();
        links.forEach((address, link) -> settings.put(
                address,
                replies(List.of(send(new Command<>(pattern, redis -> redis.configGet(pattern)), Optional.of(link))))
                        .get(0)));
        return settings;
    }

    Collection<Link> links() {
        return links.values();
    }

    Optional<Link> readableLinkOf(String key) {
        return linkOf(key).filter(Link::settled);
    }

    Link requireReadable(String key) {
        return readableLinkOf(key).orElseThrow(() -> new RedisUnavailableException("it is out of use"));
    }

    private Optional<Link> linkOf(String key) {
        int owner = layout.ownerOf(key);
        return owner < 0 ? Optional.empty() : ofPrimaries.get(owner);
    }

    private static <T> CompletableFuture<T> send(Command<T> command, Optional<Link> link) {
        try {
            return link.map(open -> command.send().apply(open.commands()).toCompletableFuture())
                    .orElseGet(() -> CompletableFuture.failedFuture(new RedisException("It does not answer")));
        } catch (RedisException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** Waits for all of them even if one fails, so that the servers that are there have done their part. */
    <T> List<T> replies(List<CompletableFuture<T>> replies) {
        reply(CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new)));
        return replies.stream().map(CompletableFuture::join).toList();
    }

    private <T> T reply(CompletableFuture<T> reply) {
        try {
            return reply.join();
        } catch (CompletionException | CancellationException e) {
            failures.increment();
            throw new RedisUnavailableException(
                    NestedExceptionUtils.getMostSpecificCause(e).toString());
        }
    }
}
