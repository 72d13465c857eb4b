package dev.tideline.local.demo;

import static java.util.Objects.requireNonNull;

import dev.tideline.local.demo.Community.Person;
import dev.tideline.local.demo.Community.Post;
import dev.tideline.local.files.WholeFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Loads the community. An interrupted load is finished by the next one, and a finished one is never repeated. */
public final class Demo {
    private Demo() {}

    /**
     * A failure, such as a handle that a real user has taken, goes to {@code progress} and no further: the stack is
     * of use without the demo.
     *
     * @param folder keeps the note that it is done
     */
    public static void loadOnce(URI gateway, Path folder, Consumer<String> progress) {
        Path done = folder.resolve("demo-loaded");
        if (Files.exists(done)) {
            return;
        }
        try {
            Community community = Community.bundled();
            load(community, new PublicApi(gateway));
            WholeFiles.write(done, "The demo community is loaded.\n");
            progress.accept("Loaded the demo community: %d people, %d posts"
                    .formatted(community.people().size(), community.posts().size()));
        } catch (IOException e) {
            progress.accept("The demo community could not be loaded: " + e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void load(Community community, PublicApi api) throws IOException, InterruptedException {
        Map<String, String> ids = new HashMap<>();
        for (Person person : community.people()) {
            var profile = new PublicApi.Profile(person.handle(), person.displayName());
            ids.put(person.handle(), api.register(person.handle(), profile));
        }
        for (Person person : community.people()) {
            for (String followee : person.follows()) {
                api.follow(person.handle(), requireNonNull(ids.get(followee), followee));
            }
        }
        int number = 1;
        for (Post post : community.posts()) {
            api.post(post.by(), new PublicApi.Draft(post.text(), post.link()), "demo-" + number++);
        }
    }
}
