package dev.tideline.common.redis;

import static org.apiguardian.api.API.Status.INTERNAL;

import io.micrometer.core.instrument.Counter;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apiguardian.api.API;
import org.springframework.core.NestedExceptionUtils;

/**
 * Sends commands to the Redis servers that the latest probe found usable. Each method that sends is one round trip, or
 * throws {@link RedisUnavailableException}. Commands follow their keys through a resharding, as {@link Router}
 * describes.
 */
public final class Session extends RetiredSession {
    // The superclass only holds released methods that the product no longer calls.
    private final Layout layout;
    private final Map<String, Link> links;
    private final Router router;
    private final List<Link> owners;
    private final Counter failures;

    Session(Layout layout, Map<String, Link> links, Counter failures) {
        this.layout = layout;
        this.links = links;
        this.router = new Router(layout, links);
        this.owners = router.owners();
        this.failures = failures;
    }

    /** Whether every key can be read. */
    public boolean isWhole() {
        return owners.stream().filter(Link::settled).count()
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
        return owners.stream().mapToInt(Link::mark).sum();
    }

    @API(status = INTERNAL)
    public boolean isCluster() {
        return layout.isCluster();
    }

    /**
     * A command that is made for the {@link #mark} of the server that runs it, which during a resharding need not be
     * the key's owner. It fails at a server that may not be read yet.
     */
    @API(status = INTERNAL)
    public <T> Command<T> marked(String key, IntFunction<Command<T>> underMark) {
        return new Command<>(
                key, server -> underMark.apply(router.markOf(server)).send().apply(server));
    }

    public <T> T call(Command<T> command) {
        return reply(send(command));
    }

    /** Sends all the commands before it waits for the first reply. */
    @Override
    public <T> List<T> pipeline(List<Command<T>> batch) {
        return start(batch).get();
    }

    /** Sends the commands, and leaves it to the caller when to wait for the replies. */
    public <T> Supplier<List<T>> start(List<Command<T>> batch) {
        List<CompletableFuture<T>> sent = batch.stream().map(this::send).toList();
        return () -> replies(sent);
    }

    /** @deprecated every {@link #pipeline} follows its keys */
    @Deprecated
    @SuppressWarnings("InlineMeSuggester")
    public <T> List<T> pipelineAnywhere(List<Command<T>> batch) {
        return pipeline(batch);
    }

    /** A pipeline that takes what the servers give, and never throws: a command that has failed has no reply. */
    @API(status = INTERNAL)
    public <T> List<Optional<T>> attempt(List<Command<T>> batch) {
        return outcomes(batch.stream().map(this::send).toList());
    }

    public void delete(List<String> keys) {
        pipeline(bySlot(keys).stream()
                .map(slot -> new Command<>(slot.get(0), redis -> redis.del(slot.toArray(String[]::new))))
                .toList());
    }

    /**
     * Groups the keys that may share a command. On a cluster each stands alone. Few of them have the same slot, and a
     * command with two keys is refused with {@code TRYAGAIN} for as long as their slot is half moved.
     */
    @Override
    public Collection<List<String>> bySlot(List<String> keys) {
        return layout.isCluster() || keys.isEmpty()
                ? keys.stream().map(key -> List.of(key)).toList()
                : List.of(keys);
    }

    /** The settings that match a pattern, for each primary that answers, by its address. */
    public Map<String, Map<String, String>> configuration(String pattern) {
        Map<String, Map<String, String>> settings = new HashMap<>();
        links.forEach((address, link) -> settings.put(
                address,
                reply(Router.sendOnce(
                        new Command<>(pattern, redis -> redis.configGet(pattern)), Optional.of(link.commands())))));
        return settings;
    }

    /** What each owner of slots that answers says to {@code CLUSTER NODES}. */
    List<String> clusterViews() {
        Command<String> nodes = new Command<>("", redis -> redis.clusterNodes());
        return outcomes(owners.stream()
                        .map(link -> Router.sendOnce(nodes, Optional.of(link.commands())))
                        .toList())
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** To each owner of slots that answers. */
    Collection<Link> links() {
        return owners;
    }

    Optional<Link> readableLinkOf(String key) {
        return router.linkOf(key).filter(Link::settled);
    }

    Link requireReadable(String key) {
        return readableLinkOf(key).orElseThrow(() -> new RedisUnavailableException("it is out of use"));
    }

    <T> CompletableFuture<T> send(Command<T> command) {
        return router.send(command);
    }

    /** For a write that may be lost. */
    @API(status = INTERNAL)
    public void sendAndForget(Command<?> command) {
        var unused = send(command);
    }

    /** Waits for each reply, and has none for a command that has failed. */
    <T> List<Optional<T>> outcomes(List<CompletableFuture<T>> replies) {
        List<Optional<T>> outcomes = replies.stream()
                .map(reply -> reply.handle((value, failure) -> Optional.ofNullable(value))
                        .join())
                .toList();
        if (replies.stream().anyMatch(CompletableFuture::isCompletedExceptionally)) {
            failures.increment();
        }
        return outcomes;
    }

    /** Waits for all of them even if one fails, so that the servers that are there have done their part. */
    private <T> List<T> replies(List<CompletableFuture<T>> replies) {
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
