package dev.tideline.common.overload;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;
import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.tideline.common.auth.AuthConfiguration;
import dev.tideline.common.auth.Provider;
import dev.tideline.common.requests.RequestsConfiguration;
import dev.tideline.common.startup.Basics;
import io.micrometer.core.instrument.Measurement;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.coyote.AbstractProtocol;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.tomcat.TomcatWebServer;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The services' web server and filters before a few plain routes, with 16 turns, 8 places to wait and 40 threads. */
final class SmallService implements AutoCloseable {
    static final String ORIGIN = "https://app.example.org";
    private static final String KEY = "0123456789abcdef".repeat(2);
    static final String SERVER_KEY = "Authorization: Bearer " + KEY;

    record Note(String text) {}

    @RestController
    @EnableAutoConfiguration(exclude = DataSourceAutoConfiguration.class)
    @Import({Basics.class, RequestsConfiguration.class, AuthConfiguration.class, OverloadConfiguration.class})
    static class Routes {
        final AtomicInteger begun = new AtomicInteger();
        final List<OpenReply> streams = new CopyOnWriteArrayList<>();
        final AtomicInteger ended = new AtomicInteger();
        volatile CompletableFuture<Boolean> gate = new CompletableFuture<>();

        @GetMapping({"/held", "/admin/held"})
        Note held(@RequestParam(defaultValue = "") String text) {
            begun.incrementAndGet();
            gate.join();
            return new Note(text);
        }

        @GetMapping("/slow")
        Note slow() {
            Turn.makeWayForQuickerRequests();
            return held("");
        }

        @GetMapping(path = "/bytes", produces = APPLICATION_JSON_VALUE)
        byte[] bytes(@RequestParam int count) {
            begun.incrementAndGet();
            return "7".repeat(count).getBytes(ISO_8859_1);
        }

        @PostMapping("/notes")
        Note echo(@RequestBody Note note) {
            return note;
        }

        @GetMapping("/stream")
        void stream(HttpServletRequest request, HttpServletResponse response) {
            response.setContentType("text/event-stream");
            OpenReply reply = new OpenReply(new OpenReply.Listener() {
                @Override
                public void hasCleared() {}

                @Override
                public void hasEnded() {
                    ended.incrementAndGet();
                }
            });
            streams.add(reply);
            reply.answer(request);
        }
    }

    private final Provider provider = new Provider();
    private final List<Wire> wires = new ArrayList<>();
    private final RSAKey signingKey;
    private final ConfigurableApplicationContext context;

    SmallService(String... settings) {
        try {
            signingKey = new RSAKeyGenerator(2048).generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        provider.publish(signingKey.toPublicJWK());
        Stream<String> usual = Stream.of(
                "spring.config.import=classpath:tideline-defaults.yaml",
                "logging.level.root=warn",
                "management.server.port=-1",
                "server.address=127.0.0.1",
                "server.port=0",
                "server.shutdown=immediate",
                "server.tomcat.threads.max=40",
                "tideline.load.at-once=16",
                "tideline.load.waiting=8",
                "tideline.auth.issuer=" + provider.issuer(),
                "tideline.auth.jwks-url=" + provider.keysUrl(),
                "tideline.cors.origins=" + ORIGIN,
                "tideline.internal.credential=" + UUID.randomUUID(),
                "tideline.server.keys=" + KEY);
        context = new SpringApplicationBuilder(Routes.class)
                .run(Stream.concat(usual, Stream.of(settings))
                        .map(setting -> "--" + setting)
                        .toArray(String[]::new));
    }

    Routes routes() {
        return context.getBean(Routes.class);
    }

    Wire connect() {
        Wire wire = new Wire(context.getEnvironment().getRequiredProperty("local.server.port", Integer.class));
        wires.add(wire);
        return wire;
    }

    /** The header with a new token of this user's, which the service has verified. */
    String signIn(String subject) {
        JWTClaimsSet claims = new JWTClaimsSet.Builder()
                .issuer(provider.issuer())
                .audience("tideline")
                .subject(subject)
                .jwtID(UUID.randomUUID().toString())
                .expirationTime(Date.from(context.getBean(Clock.class).instant().plusSeconds(3600)))
                .build();
        SignedJWT token = new SignedJWT(new JWSHeader(JWSAlgorithm.RS256), claims);
        try {
            token.sign(new RSASSASigner(signingKey));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        String header = "Authorization: Bearer " + token.serialize();
        connect().ask("GET /nothing", header).reply();
        return header;
    }

    double metric(String name) {
        return context.getBean(MeterRegistry.class).find(name).meters().stream()
                .flatMap(meter -> StreamSupport.stream(meter.measure().spliterator(), false))
                .mapToDouble(Measurement::getValue)
                .sum();
    }

    /** Ends what a test has left open. A connection outlives its request, so none of those reaches the next test. */
    void reset() {
        routes().gate.complete(true);
        wires.forEach(Wire::close);
        wires.clear();
        await().until(() -> connections() == 0);
        routes().gate = new CompletableFuture<>();
        routes().begun.set(0);
    }

    /** Tomcat also counts the one that it is waiting to accept. */
    private long connections() {
        var server = (TomcatWebServer) requireNonNull(((WebServerApplicationContext) context).getWebServer());
        return ((AbstractProtocol<?>) server.getTomcat().getConnector().getProtocolHandler()).getConnectionCount() - 1;
    }

    @Override
    public void close() {
        context.close();
        provider.close();
    }
}
