package dev.tideline.local.stack;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.servers.process.Command;
import dev.tideline.servers.process.Ports;
import dev.tideline.servers.process.Server;
import dev.tideline.servers.process.ServerProcess;
import dev.tideline.servers.process.StartException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apiguardian.api.API;

/** The servers, the services and the gateway, each a process on loopback. It restarts nothing by itself. */
public final class Stack implements AutoCloseable {
    public static final String GATEWAY = "gateway";

    private final Plan plan;
    private final DataFolder data;
    private final Consumer<String> progress;
    private final ServerProcess.Rewriter rewriter;
    private final Wiring wiring;
    private final Part postgres;
    private final List<Part> servers;
    private final List<Part> services = new CopyOnWriteArrayList<>();
    private final Part gateway;

    /** Starts nothing yet. */
    public Stack(Plan plan, DataFolder data, Consumer<String> progress) {
        this(plan, data, progress, (name, command) -> command);
    }

    /** The same, with a say in the command of each part. */
    @API(status = INTERNAL)
    public Stack(Plan plan, DataFolder data, Consumer<String> progress, ServerProcess.Rewriter rewriter) {
        this.rewriter = rewriter;
        this.plan = plan;
        this.data = data;
        this.progress = progress;
        this.wiring = Wiring.of(plan, data, progress);
        this.postgres = part(wiring.postgres());
        this.servers = List.of(postgres, part(wiring.kafka()), part(wiring.redis()), part(wiring.storage()));
        this.gateway = part(new GatewayServer(
                java(), plan.distribution().launcherJar(), data.folderOf(GATEWAY), plan.ports(), wiring.serverKey()));
        add(Service.POST_SERVICE, Map.of());
        add(Service.FOLLOW_SERVICE, Map.of());
        add(Service.FEED_SERVICE, Map.of());
        for (int worker = 0; worker < plan.workers(); worker++) {
            add(Service.FANOUT_WORKER, Map.of());
        }
    }

    /** Starts all parts at once, except that a service waits for its database. After a failure, close the stack. */
    public void start() {
        for (Part part : parts()) {
            part.server().ports().forEach(port -> Ports.requireFree(port, part.name()));
        }
        Together.forEach(parts(), part -> {
            if (part.server() instanceof ServiceServer server) {
                server.service().database().ifPresent(this::provideDatabase);
            }
            part.start();
            progress.accept("%s is ready on port %d"
                    .formatted(part.name(), part.server().port()));
        });
    }

    /** Adds a process of a service, not yet started, with {@code variables} on top of the usual ones. */
    public synchronized Part add(Service service, Map<String, String> variables) {
        long earlier = services.stream()
                .filter(part -> part.name().startsWith(service.module()))
                .count();
        Part added = part(new ServiceServer(
                        earlier == 0 ? service.module() : service.module() + "-" + (earlier + 1),
                        service,
                        plan.ports().service(services.size()),
                        java().withEnvironment(wiring.environmentOf(service)),
                        plan.distribution().jarOf(service),
                        data.folderOf("jars"))
                .with(plan.settings())
                .with(variables));
        services.add(added);
        return added;
    }

    /** Takes a service's first process out of a stack that has not been started, and says how it would have been run. */
    @API(status = INTERNAL)
    public ServiceServer leaveOut(Service service) {
        Part part = services.stream()
                .filter(each -> each.name().equals(service.module()))
                .findFirst()
                .orElseThrow(() -> new StartException("The stack has no %s to leave out.".formatted(service.module())));
        services.remove(part);
        return (ServiceServer) part.server();
    }

    public Wiring wiring() {
        return wiring;
    }

    public List<Part> parts() {
        return Stream.of(List.of(gateway), servers, services)
                .flatMap(List::stream)
                .toList();
    }

    /** Stops the services while they still have the servers, and the gateway's keys, to finish their work with. */
    @Override
    public void close() {
        Together.forEach(services, Part::retire);
        Together.forEach(parts(), Part::retire);
    }

    private void provideDatabase(String name) {
        postgres.start();
        wiring.postgres().createDatabaseIfMissing(name);
    }

    private Part part(Server server) {
        return new Part(server, data.logs(), rewriter);
    }

    private Command java() {
        return Command.java().with(plan.jvmOptions());
    }
}
