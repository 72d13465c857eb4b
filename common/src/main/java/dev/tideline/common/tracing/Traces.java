package dev.tideline.common.tracing;

import io.micrometer.tracing.Span;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.propagation.Propagator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Carries a trace from a request through the outbox and Kafka to a worker. A place in a trace travels as a W3C
 * {@code traceparent}.
 */
public final class Traces {
    public static final String HEADER = "traceparent";

    private final Tracer tracer;
    private final Propagator propagator;

    public Traces(Tracer tracer, Propagator propagator) {
        this.tracer = tracer;
        this.propagator = propagator;
    }

    /** Null outside a trace. */
    public @Nullable String current() {
        Span span = tracer.currentSpan();
        Map<String, String> headers = new HashMap<>();
        if (span != null) {
            propagator.inject(span.context(), headers, (carrier, name, value) -> headers.put(name, value));
        }
        return headers.get(HEADER);
    }

    /** Gives the work a span within the current one, if there is one. */
    public void within(String name, Runnable work) {
        run(
                tracer.currentSpan() == null
                        ? List.of()
                        : List.of(tracer.nextSpan().name(name).start()),
                work);
    }

    /** Work that serves several traces gets a span in each. Spans within it belong to the first. */
    public void within(String name, List<String> parents, Runnable work) {
        List<Span> spans = parents.stream()
                .map(parent -> propagator
                        .extract(Map.of(HEADER, parent), Map::get)
                        .name(name)
                        .start())
                .toList();
        run(spans, work);
    }

    private void run(List<Span> spans, Runnable work) {
        Tracer.SpanInScope scope = tracer.withSpan(spans.isEmpty() ? null : spans.get(0));
        try (scope) {
            work.run();
        } catch (RuntimeException e) {
            spans.forEach(span -> span.error(e));
            throw e;
        } finally {
            spans.forEach(Span::end);
        }
    }
}
