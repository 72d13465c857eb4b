package dev.tideline.follows.transfer;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.transfer.ImportBacklog;
import dev.tideline.common.transfer.ImportBatch;
import dev.tideline.common.transfer.ImportMode;
import dev.tideline.common.transfer.ImportResult;
import dev.tideline.common.transfer.PlannerStatistics;
import dev.tideline.follows.relations.Relation;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Import;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The routes that import users and their relations, a batch at a time. */
@RestController
@RequestMapping(path = "/admin", produces = APPLICATION_JSON_VALUE)
@Import({ImportBacklog.class, PlannerStatistics.class})
class ImportController {
    private final UserImport users;
    private final RelationImport relations;
    private final ImportBacklog backlog;

    ImportController(UserImport users, RelationImport relations, ImportBacklog backlog) {
        this.users = users;
        this.relations = relations;
        this.backlog = backlog;
    }

    @ModelAttribute(name = "mode", binding = false)
    ImportMode mode(@RequestParam("dry_run") @Nullable String dryRun) {
        return ImportMode.of(dryRun);
    }

    @PostMapping("/users/import")
    ImportResult users(@RequestBody ImportBatch<UserRow> batch, @ModelAttribute("mode") ImportMode mode) {
        return users.run(batch.rows(), mode);
    }

    @PostMapping("/follows/import")
    ImportResult follows(@RequestBody ImportBatch<RelationRow> batch, @ModelAttribute("mode") ImportMode mode) {
        return relations.between(Relation.FOLLOW, batch.rows(), mode);
    }

    @PostMapping("/requests/import")
    ImportResult requests(@RequestBody ImportBatch<RelationRow> batch, @ModelAttribute("mode") ImportMode mode) {
        return relations.between(Relation.REQUEST, batch.rows(), mode);
    }

    @PostMapping("/blocks/import")
    ImportResult blocks(@RequestBody ImportBatch<RelationRow> batch, @ModelAttribute("mode") ImportMode mode) {
        return relations.between(Relation.BLOCK, batch.rows(), mode);
    }

    @PostMapping("/mutes/import")
    ImportResult mutes(@RequestBody ImportBatch<RelationRow> batch, @ModelAttribute("mode") ImportMode mode) {
        return relations.between(Relation.MUTE, batch.rows(), mode);
    }

    @PostMapping("/hidden/import")
    ImportResult hidden(@RequestBody ImportBatch<HiddenRow> batch, @ModelAttribute("mode") ImportMode mode) {
        return relations.hidden(batch.rows(), mode);
    }

    @GetMapping("/users/import/pending")
    ImportBacklog.Pending pending() {
        return backlog.pending();
    }
}
