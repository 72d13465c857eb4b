package dev.tideline.servers.process;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** Loopback ports: which are free, and which are served. */
public final class Ports {
    // Below the range that kernels give to outgoing connections, one of which could take a stopped server's port.
    private static final int FIRST = 20_000;
    private static final int END = 32_000;
    private static final int CONNECT_TIMEOUT_MILLIS = 1000;

    private static int next = ThreadLocalRandom.current().nextInt(FIRST, END);

    private Ports() {}

    public static int free() {
        return freeRange(1);
    }

    /** The first of {@code count} free ports in a row. Successive calls give different ports. */
    public static synchronized int freeRange(int count) {
        for (int tried = 0; tried < END - FIRST; tried += count) {
            int first = next + count > END ? FIRST : next;
            next = first + count;
            if (IntStream.range(first, next).allMatch(Ports::isFree)) {
                return first;
            }
        }
        throw new StartException("No %d ports in a row are free between %d and %d.".formatted(count, FIRST, END));
    }

    public static void requireFree(int port, String user) {
        try {
            bind(port);
        } catch (IOException e) {
            throw new StartException(
                    "Port %d, which %s needs, is taken or not allowed (%s).".formatted(port, user, e.getMessage()), e);
        }
    }

    public static boolean isFree(int port) {
        try {
            bind(port);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    public static boolean acceptsConnections(int port) {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), CONNECT_TIMEOUT_MILLIS);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static void bind(int port) throws IOException {
        try (ServerSocket socket = new ServerSocket()) {
            socket.setReuseAddress(true);
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        }
    }
}
