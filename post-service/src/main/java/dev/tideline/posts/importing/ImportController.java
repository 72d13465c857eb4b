package dev.tideline.posts.importing;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.data.DataRules;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.transfer.ImportBacklog;
import dev.tideline.common.transfer.ImportBatch;
import dev.tideline.common.transfer.ImportMode;
import dev.tideline.common.transfer.ImportResult;
import dev.tideline.common.transfer.PlannerStatistics;
import dev.tideline.posts.publish.PostLimits;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The routes that import posts, a batch at a time. */
@RestController
@RequestMapping(path = "/admin/posts/import", produces = APPLICATION_JSON_VALUE)
class ImportController {
    private final Importer importer;
    private final ImportBacklog backlog;
    private final PlannerStatistics statistics;
    private final PostLimits limits;
    private final DataRules dataRules;
    private final Clock clock;

    ImportController(
            Importer importer,
            ImportBacklog backlog,
            PlannerStatistics statistics,
            PostLimits limits,
            DataRules dataRules,
            Clock clock) {
        this.importer = importer;
        this.backlog = backlog;
        this.statistics = statistics;
        this.limits = limits;
        this.dataRules = dataRules;
        this.clock = clock;
    }

    @PostMapping
    ImportResult take(@RequestParam("dry_run") @Nullable String dryRun, @RequestBody ImportBatch<SentRow> batch) {
        boolean isDryRun = ImportMode.of(dryRun) == ImportMode.DRY_RUN;
        Instant now = clock.instant();
        List<SentRow> sent = batch.rows();
        List<CheckedRow> good = new ArrayList<>();
        Map<Integer, Problem> bad = new HashMap<>();
        for (int position = 0; position < sent.size(); position++) {
            try {
                good.add(sent.get(position).check(position, limits, dataRules, now));
            } catch (Problem problem) {
                bad.put(position, problem);
            }
        }
        ImportResult result = importer.take(good, bad, isDryRun);
        if (!isDryRun) {
            statistics.refresh(List.of("posts", "plain_reposts", "imported_ids"));
        }
        return result;
    }

    @GetMapping("/pending")
    ImportBacklog.Pending pending() {
        return backlog.pending();
    }
}
