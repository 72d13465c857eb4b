package dev.tideline.system.nemesis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.fixture.Concurrently;
import dev.tideline.system.stack.TestStack;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Strikes a part, and mends what it did. It starts nothing but what it has killed. */
final class Saboteur implements AutoCloseable {
    private final TestStack stack;
    private final Network network;
    private final Redelivery redelivery;
    private final RedisClient redis;
    private final Random random;

    Saboteur(TestStack stack, Network network, Redelivery redelivery, Random random) {
        this.stack = stack;
        this.network = network;
        this.redelivery = redelivery;
        this.redis = RedisClient.create(stack.redisUrl());
        this.random = random;
    }

    /**
     * Returns the cure, which ends when the parts answer again. Postgres's comes first: no service starts without it.
     */
    Runnable strike(List<Fault> faults) {
        Map<Boolean, List<Runnable>> byPostgres = faults.stream()
                .collect(Collectors.partitioningBy(
                        fault -> fault.part().equals(Fault.POSTGRES),
                        Collectors.mapping(this::strike, Collectors.toList())));
        return () -> Stream.of(true, false)
                .map(byPostgres::get)
                .forEach(cures -> Concurrently.forEach(cures, Runnable::run));
    }

    private Runnable strike(Fault fault) {
        String part = fault.part();
        return switch (fault.kind()) {
            case KILL -> {
                stack.kill(part);
                yield () -> stack.start(part);
            }
            case FREEZE -> {
                stack.freeze(part);
                yield () -> stack.thaw(part);
            }
            case CUT -> {
                boolean breaking = random.nextBoolean();
                network.linksOf(part).forEach(Link::cut);
                yield () -> network.linksOf(part).forEach(link -> link.mend(breaking));
            }
            case OLD_SNAPSHOT -> {
                tellRedis(RedisCommands::save);
                yield () -> strike(Fault.Kind.KILL.of(part)).run();
            }
            case FILL -> {
                limitMemory("1", random.nextBoolean() ? "noeviction" : "allkeys-lru");
                yield () -> limitMemory("0", "allkeys-lru");
            }
            case REDELIVER ->
                () -> assertThat(redelivery.run(new Random(random.nextLong()))).isPositive();
        };
    }

    private void limitMemory(String bytes, String policy) {
        tellRedis(commands -> commands.configSet(Map.of("maxmemory-policy", policy, "maxmemory", bytes)));
    }

    private void tellRedis(Consumer<RedisCommands<String, String>> order) {
        try (var connection = redis.connect()) {
            order.accept(connection.sync());
        }
    }

    @Override
    public void close() {
        redis.shutdown();
    }
}
