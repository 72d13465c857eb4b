package dev.tideline.local.stack;

import java.util.List;
import java.util.Map;

/**
 * The options of a stack: its jars, ports, workers and settings.
 *
 * @param settings variables for every service. They win over the stack's own wiring, which wins over the variables
 *     that the services inherit from this process.
 * @param jvmOptions for the services, the gateway, Kafka and the object store
 */
public record Plan(
        Distribution distribution,
        PortBlock ports,
        int workers,
        Map<String, String> settings,
        List<String> jvmOptions) {}
