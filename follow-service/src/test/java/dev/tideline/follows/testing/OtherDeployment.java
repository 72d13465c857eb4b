package dev.tideline.follows.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.tideline.follows.FollowService;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Database;
import dev.tideline.testkit.neighbours.InMemoryExternalIds;
import dev.tideline.testkit.service.RunningService;
import dev.tideline.testkit.service.Setup;
import dev.tideline.testservers.TestServers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** A second follow-service with its own database, set up as an app that moves in might have it. */
public final class OtherDeployment {
    public static final int RELATIONS = 3;
    public static final String IDENTITY_ISSUER = "https://former-provider.example";
    public static final String UPLOADED_AVATAR = "https://cdn.example/images/copy";
    public static final InMemoryExternalIds posts = new InMemoryExternalIds();
    public static final Database database;
    public static final RunningService service;

    static {
        Setup setup = new Setup(FollowService.class, TestServers.newRedis())
                .beside(posts)
                .with("TIDELINE_INTERNAL_POST_SERVICE_URL", startCopyingAvatars())
                .with("TIDELINE_IMAGES_PUBLIC_URL", "https://cdn.example")
                .with("TIDELINE_AUTH_IDENTITY_ISSUER", IDENTITY_ISSUER)
                .with("TIDELINE_DATA_FROM_USERS", false)
                .with("TIDELINE_LIMITS_HANDLE", "[^!]+")
                .with("TIDELINE_LIMITS_RELATIONS", RELATIONS);
        database = setup.addDatabase();
        service = setup.start();
    }

    private OtherDeployment() {}

    public static User signUp() {
        String handle = User.newHandle();
        return User.signUp(service.signIn(handle), handle);
    }

    /** Stands in for post-service, which here makes the same image of every upload. Returns its address. */
    private static String startCopyingAvatars() {
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            server.createContext("/internal/avatars", exchange -> {
                byte[] copy = "{\"image\": \"copy\"}".getBytes(UTF_8);
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.sendResponseHeaders(200, copy.length);
                exchange.getResponseBody().write(copy);
                exchange.close();
            });
            server.start();
            return "http://127.0.0.1:" + server.getAddress().getPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
