package dev.tideline.servers.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tideline.servers.process.Command;
import dev.tideline.servers.process.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A Redis or Valkey server that loads and saves its snapshot in {@code data}.
 *
 * @param program as {@link RedisProgram} found it
 * @param timelineCap the most IDs that a timeline will hold
 */
public record Redis(Path program, Path data, int port, int timelineCap) implements Server {
    public static final int DEFAULT_TIMELINE_CAP = 500;

    private static final int MIN_COMPACT_ENTRIES = 640;
    private static final int BOOKKEEPING_ENTRIES = 8;
    private static final int PING_TIMEOUT_MILLIS = 1000;
    private static final String PONG = "+PONG";

    /**
     * The options that Tideline needs of any Redis: a full timeline must stay in the compact encoding, and a full
     * server must evict, not refuse. The first setting goes by its old name, which every version knows.
     */
    public static List<String> optionsFor(int timelineCap) {
        long entries = Math.max(MIN_COMPACT_ENTRIES, (long) timelineCap + BOOKKEEPING_ENTRIES);
        return List.of("--zset-max-ziplist-entries", Long.toString(entries), "--maxmemory-policy", "allkeys-lru");
    }

    @Override
    public String name() {
        return "redis";
    }

    public String url() {
        return "redis://" + HOST + ":" + port;
    }

    @Override
    public Command prepare() throws IOException {
        return Command.of(program.toString(), "--bind", HOST, "--port", Integer.toString(port))
                .with("--dir", Files.createDirectories(data).toString())
                .with("--save", "3600", "1")
                .with(optionsFor(timelineCap))
                .withEnvironment(Map.of("LC_ALL", "C"));
    }

    @Override
    public boolean isReady() {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(PING_TIMEOUT_MILLIS);
            socket.getOutputStream().write("PING\r\n".getBytes(US_ASCII));
            return new String(socket.getInputStream().readNBytes(PONG.length()), US_ASCII).equals(PONG);
        } catch (IOException e) {
            return false;
        }
    }
}
