package dev.tideline.fanout.lanes;

import java.util.Optional;

/** An event, and the place in a trace at which it was made. */
record Traced<E>(E event, Optional<String> traceparent) {}
