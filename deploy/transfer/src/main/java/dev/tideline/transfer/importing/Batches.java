package dev.tideline.transfer.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.transfer.admin.BatchResult;
import dev.tideline.transfer.report.CannotGoOn;
import dev.tideline.transfer.rows.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows into batches. One batch is on its way while the next is gathered, and never more than one, so that the
 * server gets the rows in their order. Results are handed over on the thread that adds the rows.
 */
final class Batches implements AutoCloseable {
    private static final int MOST_ROWS = 5_000;

    /** Below the 1 MiB that proxies commonly allow. */
    private static final int MOST_BYTES = 1_000_000;

    private record InFlight(List<Row> rows, Future<BatchResult> result) {}

    private final ExecutorService sender = Executors.newSingleThreadExecutor();
    private final Function<List<Row>, BatchResult> send;
    private final BiConsumer<List<Row>, BatchResult> settle;
    private List<Row> gathered = new ArrayList<>();
    private int bytes;
    private @Nullable InFlight inFlight;

    Batches(Function<List<Row>, BatchResult> send, BiConsumer<List<Row>, BatchResult> settle) {
        this.send = send;
        this.settle = settle;
    }

    void add(Row row) {
        int size = row.json().getBytes(UTF_8).length + 1;
        if (gathered.size() == MOST_ROWS || bytes + size > MOST_BYTES) {
            advance();
        }
        gathered.add(row);
        bytes += size;
    }

    /** Returns when every row has been settled. */
    void finish() {
        while (inFlight != null || !gathered.isEmpty()) {
            advance();
        }
    }

    /** Waits for the batch in flight, and sends the next before settling it, so that the server is kept busy. */
    private void advance() {
        InFlight landed = inFlight;
        BatchResult result = landed == null ? null : await(landed.result());
        List<Row> rows = gathered;
        inFlight = rows.isEmpty() ? null : new InFlight(rows, sender.submit(() -> send.apply(rows)));
        gathered = new ArrayList<>();
        bytes = 0;
        if (landed != null && result != null) {
            settle.accept(landed.rows(), result);
        }
    }

    private static BatchResult await(Future<BatchResult> result) {
        try {
            return result.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof CannotGoOn stop ? stop : new IllegalStateException(e);
        } catch (InterruptedException e) {
            throw CannotGoOn.interrupted(e);
        }
    }

    @Override
    public void close() {
        sender.shutdownNow();
    }
}
