package dev.tideline.posts.exporting;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Subjects;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.transfer.ExportPage;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The route that exports posts, a page at a time. */
@RestController
class ExportController {
    private final Exporter exporter;

    ExportController(Exporter exporter) {
        this.exporter = exporter;
    }

    @GetMapping(path = "/admin/posts/export", produces = APPLICATION_JSON_VALUE)
    ExportPage<ExportedPost> page(@RequestParam Optional<PostId> cursor, @RequestParam @Nullable String subject) {
        PostId after = cursor.orElse(PostId.OLDEST);
        return subject == null ? exporter.ofAll(after) : exporter.of(Subjects.checked("subject", subject), after);
    }
}
