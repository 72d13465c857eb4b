package dev.tideline.bench.load;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A kept-alive connection with at most one call on it. */
final class Connection {
    record Exchange(Operation operation, Reply reply) {}

    private static final byte[] NOTHING = {};

    private final SocketChannel channel;
    private byte[] unfinishedLine = NOTHING;
    private @Nullable Exchange exchange;

    Connection(int port, Selector selector) throws IOException {
        channel = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
    }

    /** A request is far smaller than the socket's buffer, which is empty, so one write takes it. */
    void send(Operation operation) throws IOException {
        exchange = new Exchange(operation, new Reply(operation.call().reader() != null));
        ByteBuffer request = ByteBuffer.wrap(operation.call().request());
        while (request.hasRemaining()) {
            channel.write(request);
        }
    }

    boolean isIdle() {
        return exchange == null;
    }

    /** Reads what has come, by way of a buffer that all connections share. Returns the exchange once it is complete. */
    Optional<Exchange> receive(ByteBuffer buffer) throws IOException {
        Exchange current = requireNonNull(exchange);
        if (channel.read(buffer.clear().put(unfinishedLine)) < 0) {
            throw new EOFException(
                    "The server hung up on " + current.operation().call());
        }
        boolean isComplete = current.reply().take(buffer.flip());
        unfinishedLine = buffer.hasRemaining() ? new byte[buffer.remaining()] : NOTHING;
        buffer.get(unfinishedLine);
        if (!isComplete) {
            return Optional.empty();
        }
        exchange = null;
        return Optional.of(current);
    }

    boolean isOpen() {
        return channel.isOpen();
    }

    void close() throws IOException {
        channel.close();
    }
}
