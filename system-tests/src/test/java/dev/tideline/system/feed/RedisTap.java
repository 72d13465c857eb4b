package dev.tideline.system.feed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tideline.system.fixture.Proxies;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/** A proxy in front of Redis that notes a page's commands. */
final class RedisTap implements AutoCloseable {
    /** What a service sends by the clock, with or without requests. */
    private static final Pattern BACKGROUND =
            Pattern.compile("(?s)INFO .*|\\w+ (probe:|watermark|pulled|online:|reads:).*");

    private final ServerSocket listener;
    private final int redisPort;
    private final List<String> commands = new CopyOnWriteArrayList<>();

    RedisTap(int redisPort) {
        this.redisPort = redisPort;
        this.listener = Proxies.listen(client -> () -> serve(client));
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Each command as its name and its keys. */
    List<String> commandsOf(Runnable read) {
        commands.clear();
        read.run();
        return List.copyOf(commands);
    }

    private void serve(Socket client) throws IOException {
        try (client;
                Socket redis = new Socket(InetAddress.getLoopbackAddress(), redisPort)) {
            client.setTcpNoDelay(true);
            redis.setTcpNoDelay(true);
            Proxies.inBackground(() -> redis.getInputStream().transferTo(client.getOutputStream()));
            forward(new BufferedInputStream(client.getInputStream()), redis.getOutputStream());
        }
    }

    private void forward(InputStream client, OutputStream redis) throws IOException {
        while (!listener.isClosed()) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            List<String> words = readCommand(client, bytes);
            String command = words.get(0).equals("EVALSHA")
                    ? "EVALSHA " + String.join(" ", words.subList(3, 3 + Integer.parseInt(words.get(2))))
                    : String.join(" ", words);
            if (!BACKGROUND.matcher(command).matches()) {
                commands.add(command);
            }
            bytes.writeTo(redis);
        }
    }

    private static List<String> readCommand(InputStream in, OutputStream copy) throws IOException {
        List<String> words = new ArrayList<>();
        for (int left = readLength(in, copy); left > 0; left--) {
            byte[] word = in.readNBytes(readLength(in, copy) + 2);
            copy.write(word);
            words.add(new String(word, 0, word.length - 2, ISO_8859_1));
        }
        return words;
    }

    private static int readLength(InputStream in, OutputStream copy) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = 0; next != '\n'; line.append((char) next)) {
            next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            copy.write(next);
        }
        return Integer.parseInt(line.substring(1).strip());
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
