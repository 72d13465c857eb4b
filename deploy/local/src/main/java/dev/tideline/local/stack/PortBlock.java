package dev.tideline.local.stack;

import dev.tideline.servers.process.Server;
import java.net.URI;
import java.util.List;

/** The hundred ports that one stack may use. The gateway has the first. */
public record PortBlock(int first) {
    public static final int SIZE = 100;

    private static final int FIRST_SERVICE = 20;

    /** Each service process has two ports, and a slot number that says which. */
    private static final int SERVICE_SLOTS = (SIZE - FIRST_SERVICE) / 2;

    static URI url(int port) {
        return URI.create("http://" + Server.HOST + ":" + port);
    }

    int postgres() {
        return first + 10;
    }

    int kafka() {
        return first + 11;
    }

    int kafkaController() {
        return first + 12;
    }

    int redis() {
        return first + 13;
    }

    int storage() {
        return first + 14;
    }

    int service(int slot) {
        if (slot >= SERVICE_SLOTS) {
            throw new IllegalArgumentException("A stack has ports for " + SERVICE_SLOTS + " service processes");
        }
        return first + FIRST_SERVICE + 2 * slot;
    }

    /** Where the first process of a service answers. {@link Stack} fills the slots in this order. */
    URI urlOf(Service service) {
        return url(service(List.of(Service.values()).indexOf(service)));
    }

    public URI managementUrlOf(Service service) {
        return url(urlOf(service).getPort() + 1);
    }
}
