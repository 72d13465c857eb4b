package dev.tideline.system.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apiguardian.api.API.Status.INTERNAL;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apiguardian.api.API;
import tools.jackson.databind.json.JsonMapper;

/**
 * A request byte for byte, for what an HTTP client would refuse or tidy. In its strings each character is one byte.
 *
 * @param body as it goes over the wire, with the sizes of its chunks if it has any
 */
@API(status = INTERNAL)
public record RawRequest(String method, String target, Map<String, String> headers, String body) {
    private static final int PATIENCE_MILLIS = 30_000;
    private static final int CHUNK_BYTES = 7;

    /** With that client's headers, and no body. */
    public static RawRequest of(Client client, String method, String target) {
        return new RawRequest(method, target, client.headers(), "")
                .with("Host", "127.0.0.1")
                .with("Connection", "close");
    }

    /** The text's UTF-8, one character a byte. */
    public static String bytesOf(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    public RawRequest at(String otherTarget) {
        return new RawRequest(method, otherTarget, headers, body);
    }

    public RawRequest with(String header, String value) {
        Map<String, String> all = new TreeMap<>(headers);
        all.put(header, value);
        return new RawRequest(method, target, all, body);
    }

    public RawRequest without(String header) {
        Map<String, String> rest = new TreeMap<>(headers);
        rest.remove(header);
        return new RawRequest(method, target, rest, body);
    }

    public RawRequest json(String text) {
        return with("Content-Type", "application/json").withBody(bytesOf(text));
    }

    public RawRequest withBody(String bytes) {
        return with("Content-Length", Integer.toString(bytes.length())).followedBy(bytes);
    }

    /** Other bytes after the same headers. */
    public RawRequest followedBy(String bytes) {
        return new RawRequest(method, target, headers, bytes);
    }

    /** In chunks so small that they split characters. A long body has fewer and larger ones. */
    public RawRequest chunked() {
        int size = Math.max(CHUNK_BYTES, body.length() / 50);
        String chunks = IntStream.iterate(0, from -> from < body.length(), from -> from + size)
                .mapToObj(from -> chunk(body.substring(from, Math.min(from + size, body.length()))))
                .collect(Collectors.joining());
        return without("Content-Length").with("Transfer-Encoding", "chunked").followedBy(chunks + chunk(""));
    }

    public Reply sendTo(int port) {
        return exchange(port, "");
    }

    /** Sends chunks of white space in place of the body until the reply has come. */
    public Reply sendWithoutEndTo(int port) {
        return chunked().followedBy(chunk("{")).exchange(port, chunk(" ".repeat(8_192)));
    }

    private Reply exchange(int port, String repeated) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(PATIENCE_MILLIS);
            OutputStream out = socket.getOutputStream();
            new Thread(() -> write(out, repeated)).start();
            return RawReplies.read(socket.getInputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write(OutputStream out, String repeated) {
        try {
            out.write((head() + body).getBytes(ISO_8859_1));
            while (!repeated.isEmpty()) {
                out.write(repeated.getBytes(ISO_8859_1));
            }
        } catch (IOException closed) {
            // A server may reply before it has read everything, and the reply closes the socket.
        }
    }

    private String head() {
        return headers.entrySet().stream()
                .map(header -> header.getKey() + ": " + header.getValue() + "\r\n")
                .collect(Collectors.joining("", method + " " + target + " HTTP/1.1\r\n", "\r\n"));
    }

    private static String chunk(String bytes) {
        return Integer.toHexString(bytes.length()) + "\r\n" + bytes + "\r\n";
    }

    @Override
    public String toString() {
        String wire = head().replaceFirst("(eyJ)[\\w.-]{200,}", "$1...") + body;
        return JsonMapper.shared().writeValueAsString(wire.replaceAll("(?s)(.{1,8}?)\\1{20,}+", "$1$1$1..."));
    }
}
