package dev.tideline.follows.transfer;

import dev.tideline.common.auth.Subjects;
import dev.tideline.common.events.Event;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.outbox.LockWaits;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.transfer.ImportMode;
import dev.tideline.common.transfer.ImportResult;
import dev.tideline.common.transfer.ImportResult.Tally;
import dev.tideline.common.transfer.PlannerStatistics;
import dev.tideline.follows.relations.Relation;
import dev.tideline.follows.relations.RelationBatches;
import dev.tideline.follows.relations.RelationBatches.Edge;
import dev.tideline.follows.users.Accounts;
import dev.tideline.follows.users.Accounts.Account;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Makes follows, requests, blocks, mutes or hides of a batch of rows. It first holds the rows of all the users whom
 * they name, so no request comes between its checks and its writes.
 */
@Component
class RelationImport {
    /** A row that is right in itself. Its target is a subject, or for a hide an external ID. */
    private record Named(int row, String user, String target) {}

    /** One whose user and target exist. */
    private record Resolved(int row, Edge edge) {}

    private final Accounts accounts;
    private final ExternalIds externalIds;
    private final RelationBatches batches;
    private final PlannerStatistics statistics;
    private final LockWaits waits;

    RelationImport(
            Accounts accounts,
            ExternalIds externalIds,
            RelationBatches batches,
            PlannerStatistics statistics,
            LockWaits waits) {
        this.accounts = accounts;
        this.externalIds = externalIds;
        this.batches = batches;
        this.statistics = statistics;
        this.waits = waits;
    }

    ImportResult between(Relation relation, List<RelationRow> rows, ImportMode mode) {
        Tally tally = new Tally();
        List<Named> named = check(rows, "target", tally);
        List<String> subjects = named.stream()
                .flatMap(row -> Stream.of(row.user(), row.target()))
                .toList();
        run(relation, subjects, users -> resolveTargets(named, users, tally), mode, tally);
        return tally.result();
    }

    ImportResult hidden(List<HiddenRow> rows, ImportMode mode) {
        Tally tally = new Tally();
        List<Named> named = check(
                rows.stream()
                        .map(row -> new RelationRow(row.user(), row.post()))
                        .toList(),
                "post",
                tally);
        Map<String, PostId> posts =
                externalIds.idsOf(named.stream().map(Named::target).toList());
        List<String> subjects = named.stream().map(Named::user).toList();
        run(Relation.HIDE, subjects, users -> resolvePosts(named, users, posts, tally), mode, tally);
        return tally.result();
    }

    private void run(
            Relation relation,
            List<String> subjects,
            Function<Map<String, Account>, List<Resolved>> resolve,
            ImportMode mode,
            Tally tally) {
        if (mode == ImportMode.DRY_RUN) {
            tally.added(admit(relation, resolve.apply(accounts.find(subjects)), tally)
                    .size());
            return;
        }
        statistics.refresh(List.of("users", relation.table()));
        waits.run(outbox -> {
            Map<String, Account> users = accounts.lock(subjects);
            List<Edge> admitted = admit(relation, resolve.apply(users), tally);
            if (!admitted.isEmpty()) {
                outbox.add(eventOf(batches.add(relation, admitted), users.values()));
                tally.added(admitted.size());
            }
        });
    }

    private static List<Named> check(List<RelationRow> rows, String targetColumn, Tally tally) {
        List<Named> named = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            RelationRow row = rows.get(i);
            try {
                named.add(new Named(
                        i, Subjects.checked("user", row.user()), Subjects.checked(targetColumn, row.target())));
            } catch (Problem refusal) {
                tally.refuse(i, refusal);
            }
        }
        return named;
    }

    private static List<Resolved> resolveTargets(List<Named> rows, Map<String, Account> users, Tally tally) {
        List<Resolved> resolved = new ArrayList<>();
        for (Named row : rows) {
            Account user = users.get(row.user());
            Account target = users.get(row.target());
            if (row.user().equals(row.target())) {
                tally.refuse(row.row(), "target must not be the same as user.");
            } else if (user != null && target != null) {
                resolved.add(new Resolved(
                        row.row(), new Edge(user.id().value(), target.id().value())));
            } else {
                List<String> missing = Stream.of(row.user(), row.target())
                        .filter(subject -> !users.containsKey(subject))
                        .toList();
                tally.refuse(
                        row.row(),
                        reasons(user == null, target == null, "target is not the subject of any account."),
                        new ImportResult.Missing(missing, List.of()));
            }
        }
        return resolved;
    }

    private static List<Resolved> resolvePosts(
            List<Named> rows, Map<String, Account> users, Map<String, PostId> posts, Tally tally) {
        List<Resolved> resolved = new ArrayList<>();
        for (Named row : rows) {
            Account user = users.get(row.user());
            PostId post = posts.get(row.target());
            if (user != null && post != null) {
                resolved.add(new Resolved(row.row(), new Edge(user.id().value(), post.value())));
            } else {
                tally.refuse(
                        row.row(),
                        reasons(user == null, post == null, "post is not the external_id of any post."),
                        new ImportResult.Missing(
                                user == null ? List.of(row.user()) : List.of(),
                                post == null ? List.of(row.target()) : List.of()));
            }
        }
        return resolved;
    }

    private static String reasons(boolean lacksUser, boolean lacksTarget, String ofTarget) {
        return ((lacksUser ? "user is not the subject of any account. " : "") + (lacksTarget ? ofTarget : "")).strip();
    }

    /** Returns the edges that are new and allowed. Tallies the others. */
    private List<Edge> admit(Relation relation, List<Resolved> rows, Tally tally) {
        List<RelationBatches.Verdict> verdicts =
                batches.judge(relation, rows.stream().map(Resolved::edge).toList());
        List<Edge> admitted = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            Resolved row = rows.get(i);
            switch (verdicts.get(i)) {
                case NEW -> admitted.add(row.edge());
                case EXISTING -> tally.existing(1);
                case BLOCKED -> tally.refuse(row.row(), "user cannot follow target: there is a block between them.");
                case OVER_LIMIT ->
                    tally.refuse(row.row(), "user has reached the limit of " + batches.limitOf(relation) + ".");
            }
        }
        return admitted;
    }

    private static Event eventOf(List<UserId> affected, Collection<Account> users) {
        Set<UserId> viewers = Set.copyOf(affected);
        return new Event.PeopleImported(users.stream()
                .filter(user -> viewers.contains(user.id()))
                .map(Account::identity)
                .toList());
    }
}
