package dev.tideline.common.redis;

import static java.util.Objects.requireNonNull;

import io.lettuce.core.KeyValue;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Released methods of {@link Session} that the product no longer calls. */
abstract class RetiredSession {

    abstract <T> List<T> pipeline(List<Command<T>> batch);

    abstract Collection<List<String>> bySlot(List<String> keys);

    /**
     * The same as {@link #getAll}, in the order of the keys.
     *
     * @deprecated this passes by the near cache, which {@code Cache} does not
     */
    @Deprecated
    public List<byte[]> values(List<String> keys) {
        Map<String, byte[]> values = getAll(keys);
        return keys.stream().map(key -> requireNonNull(values.get(key))).toList();
    }

    /**
     * One multi-get; on a cluster, one for each slot. A missing key has {@link Command#nothing}.
     *
     * @deprecated this passes by the near cache, which {@code Cache} does not
     */
    @Deprecated
    public Map<String, byte[]> getAll(List<String> keys) {
        List<Command<List<KeyValue<String, byte[]>>>> gets = bySlot(keys).stream()
                .map(slot -> new Command<>(slot.get(0), redis -> redis.mget(slot.toArray(String[]::new))))
                .toList();
        return pipeline(gets).stream()
                .flatMap(List::stream)
                .collect(Collectors.toMap(
                        KeyValue::getKey, pair -> pair.getValueOrElse(Command.nothing()), (first, again) -> first));
    }
}
