package dev.tideline.common.redis;

import static java.util.Objects.requireNonNullElse;

import dev.tideline.common.bytes.Bytes;
import io.lettuce.core.output.ValueListOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A Redis command that reads some strings, or one sorted set, without a script.
 *
 * @param isKept whether the near cache is to keep what it finds
 */
record Read(List<String> keys, CommandType type, CommandArgs<String, byte[]> arguments, boolean isKept) {

    static Read ofStrings(List<String> keys) {
        return new Read(keys, CommandType.MGET, new CommandArgs<>(Connection.CODEC).addKeys(keys), true);
    }

    static Read of(RedisView.Range range) {
        var arguments =
                new CommandArgs<>(Connection.CODEC).addKey(range.key()).add(0).add(range.last());
        return new Read(List.of(range.key()), CommandType.ZRANGE, arguments, range.isKept());
    }

    Map<String, Copy> copiesIn(List<byte[]> reply, int mark, Epoch epoch) {
        if (type == CommandType.ZRANGE) {
            return Map.of(keys.get(0), new Copy(Bytes.join(reply), mark, epoch));
        }
        Map<String, Copy> copies = new HashMap<>(2 * keys.size());
        for (int i = 0; i < keys.size(); i++) {
            copies.put(keys.get(i), new Copy(requireNonNullElse(reply.get(i), Command.nothing()), mark, epoch));
        }
        return copies;
    }

    /** The same read past the near cache, for a server with this mark. */
    Command<Map<String, Copy>> untracked(int mark) {
        Command<List<byte[]>> read = new Command<>(
                keys.get(0), redis -> redis.dispatch(type, new ValueListOutput<>(Connection.CODEC), arguments));
        return read.clearingWrongType().map(reply -> copiesIn(reply, mark, new Epoch()));
    }
}
