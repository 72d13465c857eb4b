package dev.tideline.follows.transfer;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Subjects;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.transfer.ExportPage;
import dev.tideline.follows.relations.Relation;
import dev.tideline.follows.users.Accounts;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The routes that export users and their relations, a page at a time. */
@RestController
@RequestMapping(path = "/admin", produces = APPLICATION_JSON_VALUE)
class ExportController {
    /** @param only the one person whose rows are wanted */
    record Range(Optional<UserId> only, ExportCursor after) {}

    private final Accounts accounts;
    private final UserExport users;
    private final RelationExport relations;

    ExportController(Accounts accounts, UserExport users, RelationExport relations) {
        this.accounts = accounts;
        this.users = users;
        this.relations = relations;
    }

    /** An empty subject is refused: taking it for an absent one would hand out everybody's rows as one person's. */
    @ModelAttribute(name = "range", binding = false)
    Range range(@RequestParam @Nullable String cursor, @RequestParam @Nullable String subject) {
        return new Range(
                Optional.ofNullable(subject).map(person -> accountOf(person, accounts)), ExportCursor.parse(cursor));
    }

    @GetMapping("/users/export")
    ExportPage<UserRow> users(Range range) {
        return range.only().map(users::of).orElseGet(() -> users.all(range.after()));
    }

    @GetMapping("/follows/export")
    ExportPage<RelationRow> follows(Range range) {
        return relations.between(Relation.FOLLOW, range.only(), range.after());
    }

    @GetMapping("/requests/export")
    ExportPage<RelationRow> requests(Range range) {
        return relations.between(Relation.REQUEST, range.only(), range.after());
    }

    @GetMapping("/blocks/export")
    ExportPage<RelationRow> blocks(Range range) {
        return relations.between(Relation.BLOCK, range.only(), range.after());
    }

    @GetMapping("/mutes/export")
    ExportPage<RelationRow> mutes(Range range) {
        return relations.between(Relation.MUTE, range.only(), range.after());
    }

    @GetMapping("/hidden/export")
    ExportPage<HiddenRow> hidden(Range range) {
        return relations.hidden(range.only(), range.after());
    }

    static UserId accountOf(String subject, Accounts accounts) {
        return accounts.find(List.of(Subjects.checked("subject", subject))).values().stream()
                .findAny()
                .orElseThrow(Problem::noSuchUser)
                .id();
    }
}
