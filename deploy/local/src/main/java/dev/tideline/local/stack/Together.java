package dev.tideline.local.stack;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** Does the same to several parts at once, each on a thread of its own. */
public final class Together {
    private Together() {}

    /** Returns when all are done, or throws as soon as one has failed. */
    public static void forEach(List<Part> parts, Consumer<Part> action) {
        CompletableFuture<Void> firstFailure = new CompletableFuture<>();
        CompletableFuture<?>[] runs = parts.stream()
                .map(part -> CompletableFuture.runAsync(
                                () -> action.accept(part), task -> new Thread(task, part.name()).start())
                        .whenComplete((done, failure) -> {
                            if (failure != null) {
                                firstFailure.completeExceptionally(failure);
                            }
                        }))
                .toArray(CompletableFuture<?>[]::new);
        try {
            CompletableFuture.anyOf(CompletableFuture.allOf(runs), firstFailure).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
