package dev.tideline.bench.pushing;

import dev.tideline.servers.process.Command;
import dev.tideline.servers.process.Server;
import dev.tideline.servers.redis.Redis;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;

/**
 * A Redis with its default settings, except that it saves nothing. Its CPU time is reported as that of the stack's
 * Redis.
 */
public record PlainRedis(Redis like) implements Server {
    @Override
    public String name() {
        return like.name();
    }

    @Override
    public int port() {
        return like.port();
    }

    @Override
    public Command prepare() throws IOException {
        return Command.of(like.program().toString(), "--bind", HOST, "--port", Integer.toString(port()))
                .with("--dir", Files.createDirectories(like.data()).toString(), "--save", "")
                .withEnvironment(Map.of("LC_ALL", "C"));
    }

    @Override
    public boolean isReady() {
        return like.isReady();
    }
}
