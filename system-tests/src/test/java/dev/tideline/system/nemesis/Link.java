package dev.tideline.system.nemesis;

import dev.tideline.testservers.Proxies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A loopback proxy from one part to another. While it is cut, it takes connections and bytes and passes on nothing. */
final class Link {
    private final Set<String> ends;
    private final int target;
    private final ServerSocket listener;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private int cuts;

    Link(String from, String to, int target) {
        this.ends = Set.of(from, to);
        this.target = target;
        this.listener = Proxies.listen(client -> () -> serve(client));
    }

    int port() {
        return listener.getLocalPort();
    }

    boolean touches(String part) {
        return ends.contains(part);
    }

    synchronized void cut() {
        cuts++;
    }

    /** @param breaking whether the connections are lost with what was sent on them, or all of it arrives late */
    synchronized void mend(boolean breaking) {
        if (breaking) {
            sockets.forEach(this::hangUp);
        }
        cuts--;
        notifyAll();
    }

    private synchronized void waitWhileCut() throws InterruptedException {
        while (cuts > 0) {
            wait();
        }
    }

    private void serve(Socket client) throws IOException, InterruptedException {
        Socket server = new Socket();
        sockets.addAll(List.of(client, server));
        try {
            waitWhileCut();
            server.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), target));
            Proxies.inBackground(() -> pump(server, client));
            pump(client, server);
        } finally {
            List.of(client, server).forEach(this::hangUp);
        }
    }

    private void pump(Socket from, Socket to) throws IOException, InterruptedException {
        try {
            to.setTcpNoDelay(true);
            byte[] bytes = new byte[16_384];
            for (int count = from.getInputStream().read(bytes);
                    count >= 0;
                    count = from.getInputStream().read(bytes)) {
                waitWhileCut();
                to.getOutputStream().write(bytes, 0, count);
            }
        } finally {
            waitWhileCut();
            hangUp(to);
        }
    }

    private void hangUp(Socket socket) {
        sockets.remove(socket);
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
