package dev.tideline.local.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.eclipse.jetty.http.HttpTester;
import tools.jackson.databind.JsonNode;

/** One request, written byte for byte because HTTP clients mend or refuse odd ones, and its reply. */
record Exchange(HttpTester.Response reply) {
    private static final int TIMEOUT_MILLIS = 60_000;

    static Exchange send(int port, String methodAndTarget, String body, String... headers) throws IOException {
        StringBuilder request = new StringBuilder(methodAndTarget + " HTTP/1.1\r\nHost: app.example\r\n");
        for (String header : headers) {
            request.append(header).append("\r\n");
        }
        if (!body.isEmpty() && request.indexOf("Transfer-Encoding") < 0) {
            request.append("Content-Length: ")
                    .append(body.getBytes(UTF_8).length)
                    .append("\r\n");
        }
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(TIMEOUT_MILLIS);
            socket.getOutputStream().write((request + "\r\n" + body).getBytes(UTF_8));
            return new Exchange(requireNonNull(HttpTester.parseResponse(HttpTester.from(socket.getInputStream()))));
        }
    }

    int status() {
        return reply.getStatus();
    }

    String header(String name) {
        return reply.get(name);
    }

    String body() {
        return new String(reply.getContentBytes(), UTF_8);
    }

    JsonNode json() {
        return Reply.JSON.readTree(body());
    }

    /** The status and code, such as "404 not_found", provided that the reply is a well-formed problem. */
    String problem() {
        boolean wellFormed = "application/problem+json".equals(header("Content-Type"))
                && json().path("status").asInt() == status()
                && json().path("detail").isString();
        return wellFormed ? status() + " " + json().path("code").asString() : "not a problem: " + reply + body();
    }
}
