package dev.tideline.local.demo;

import dev.tideline.local.files.WholeFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads the community. An interrupted load is finished by the next one, and a finished one is never repeated.
 *
 * @param operator without one, no author is made pulled
 * @param store where this process reaches the object store, if that is not where a browser does
 */
public record Demo(
        URI gateway, @Nullable Operator operator, @Nullable URI store) {
    /** The way to follow-service's commands. */
    public record Operator(URI management, String credential) {
        @Override
        public String toString() {
            return "Operator[" + management + "]";
        }
    }

    /**
     * A failure, such as a handle that a real user has taken, goes to {@code progress} and no further: the stack is
     * of use without the demo.
     *
     * @param folder keeps the note that it is done
     */
    public void loadOnce(Path folder, Consumer<String> progress) {
        Path done = folder.resolve("demo-loaded");
        if (Files.exists(done)) {
            return;
        }
        try {
            Community community = Community.bundled();
            new Loading(community, new PublicApi(gateway, store), operator).run();
            WholeFiles.write(done, "The demo community is loaded.\n");
            progress.accept("Loaded the demo community: %d people, %d posts%s"
                    .formatted(
                            community.people().size() + community.regulars().size(),
                            community.posts().size() + community.backlog().size(),
                            operator == null ? ". Nobody is pulled, for lack of the operator's credential" : ""));
        } catch (IOException e) {
            progress.accept("The demo community could not be loaded: " + e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
