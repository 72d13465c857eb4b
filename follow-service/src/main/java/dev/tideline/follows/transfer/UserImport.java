package dev.tideline.follows.transfer;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.auth.Subjects;
import dev.tideline.common.data.AppData;
import dev.tideline.common.data.DataRules;
import dev.tideline.common.events.Event;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.outbox.LockWaits;
import dev.tideline.common.outbox.Outbox;
import dev.tideline.common.people.UserFields;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.requests.HostedUrls;
import dev.tideline.common.transfer.ImportMode;
import dev.tideline.common.transfer.ImportResult;
import dev.tideline.common.transfer.ImportResult.Tally;
import dev.tideline.common.transfer.PlannerStatistics;
import dev.tideline.follows.users.Accounts;
import dev.tideline.follows.users.DisplayNames;
import dev.tideline.follows.users.FormerAccounts;
import dev.tideline.follows.users.Handles;
import dev.tideline.follows.users.Locks;
import dev.tideline.follows.users.Upgrade;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Makes accounts of a batch of rows, as if each of those users had signed up. */
@Component
class UserImport {
    /** A row that is right in itself. */
    private record Newcomer(
            int row,
            Caller caller,
            UserFields fields,
            @Nullable String avatarUrl,
            String folded) {}

    private final Subjects subjects;
    private final Handles handles;
    private final DataRules dataRules;
    private final Accounts accounts;
    private final FormerAccounts former;
    private final Snowflakes snowflakes;
    private final PlannerStatistics statistics;
    private final Locks locks;
    private final Upgrade upgrade;
    private final LockWaits waits;
    private final JdbcClient jdbc;

    UserImport(
            Subjects subjects,
            Handles handles,
            DataRules dataRules,
            Accounts accounts,
            FormerAccounts former,
            Snowflakes snowflakes,
            PlannerStatistics statistics,
            Locks locks,
            Upgrade upgrade,
            LockWaits waits,
            JdbcClient jdbc) {
        this.subjects = subjects;
        this.handles = handles;
        this.dataRules = dataRules;
        this.accounts = accounts;
        this.former = former;
        this.snowflakes = snowflakes;
        this.statistics = statistics;
        this.locks = locks;
        this.upgrade = upgrade;
        this.waits = waits;
        this.jdbc = jdbc;
    }

    ImportResult run(List<UserRow> rows, ImportMode mode) {
        Tally tally = new Tally();
        List<Newcomer> checked = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            try {
                checked.add(check(i, rows.get(i)));
            } catch (Problem refusal) {
                tally.refuse(i, refusal);
            }
        }
        if (mode == ImportMode.DRY_RUN) {
            tally.added(admit(checked, tally).size());
        } else {
            statistics.refresh(List.of("users"));

            waits.run(outbox -> {
                waitForOtherBatches();
                locks.shareDoor();
                if (checked.stream().anyMatch(newcomer -> newcomer.fields().isPrivate())) {
                    upgrade.requireComplete();
                }
                store(admit(checked, tally), tally, outbox);
            });
        }
        return tally.result();
    }

    private Newcomer check(int number, UserRow row) {
        Caller caller = subjects.callerOf(Subjects.checked("subject", row.subject()));
        String handle = handles.checked(Handles.required(row.handle()));
        var fields = new UserFields(
                handle,
                DisplayNames.checked(row.displayName()),
                dataRules.forUser(row.data()),
                Boolean.TRUE.equals(row.isPrivate()));
        String avatarUrl = HostedUrls.checked("avatar_url", row.avatarUrl());
        return new Newcomer(number, caller, fields, avatarUrl, Handles.fold(handle));
    }

    /** Two batches with the same subjects or handles, in different orders, would wait for each other in the indexes. */
    private void waitForOtherBatches() {
        jdbc.sql("select pg_advisory_xact_lock(hashtextextended('import of users', 0))")
                .query()
                .singleRow();
    }

    /** Returns those who are new and whose handles are free. Tallies the others. */
    private List<Newcomer> admit(List<Newcomer> newcomers, Tally tally) {
        // Handles first: somebody who signs up between the two queries has then not taken her own.
        Set<String> taken = new HashSet<>(takenHandles(newcomers));
        Set<String> registered = new HashSet<>(registeredSubjects(newcomers));
        List<Newcomer> admitted = new ArrayList<>();
        for (Newcomer newcomer : newcomers) {
            if (!registered.contains(newcomer.caller().subject()) && taken.add(newcomer.folded())) {
                registered.add(newcomer.caller().subject());
                admitted.add(newcomer);
            } else {
                turnAway(newcomer, registered, tally);
            }
        }
        return admitted;
    }

    private void store(List<Newcomer> admitted, Tally tally, Outbox outbox) {
        Set<Identity> added = insert(admitted);
        tally.added(added.size());
        // A sign-up or a change of handle through the API has come in between.
        List<Newcomer> overtaken = admitted.stream()
                .filter(newcomer -> !added.contains(newcomer.caller().identity()))
                .toList();
        Set<String> registered = registeredSubjects(overtaken);
        overtaken.forEach(newcomer -> turnAway(newcomer, registered, tally));
        if (!added.isEmpty()) {
            former.uncacheThoseOf(List.copyOf(added));
            outbox.add(new Event.PeopleImported(List.copyOf(added)));
        }
    }

    private static void turnAway(Newcomer newcomer, Set<String> registered, Tally tally) {
        if (registered.contains(newcomer.caller().subject())) {
            tally.existing(1);
        } else {
            tally.refuse(newcomer.row(), "handle is taken: another user has it, in this or another letter case.");
        }
    }

    private Set<String> registeredSubjects(List<Newcomer> newcomers) {
        return accounts.find(
                        newcomers.stream().map(each -> each.caller().subject()).toList())
                .keySet();
    }

    private List<String> takenHandles(List<Newcomer> newcomers) {
        return jdbc.sql("""
                        select coalesce(folded_handle, lower(handle)) from users
                        where coalesce(folded_handle, lower(handle)) = any(?)
                        """)
                .param(column(newcomers, Newcomer::folded))
                .query((row, number) -> row.getString(1))
                .list();
    }

    private Set<Identity> insert(List<Newcomer> newcomers) {
        return jdbc.sql("""
                        insert into users
                            (id, issuer, subject, identity, handle, folded_handle, display_name, data, hosted_avatar, is_private)
                        select * from unnest(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                        on conflict do nothing returning identity
                        """)
                .param(LongStream.generate(snowflakes::next)
                        .limit(newcomers.size())
                        .toArray())
                .param(column(newcomers, each -> each.caller().issuer()))
                .param(column(newcomers, each -> each.caller().subject()))
                .param(column(newcomers, each -> each.caller().identity().digest()))
                .param(column(newcomers, each -> each.fields().handle()))
                .param(column(
                        newcomers, each -> Handles.foldUnlessAscii(each.fields().handle())))
                .param(column(newcomers, each -> each.fields().displayName()))
                .param(column(newcomers, each -> jsonOf(each.fields().data())))
                .param(column(newcomers, Newcomer::avatarUrl))
                .param(newcomers.stream().map(each -> each.fields().isPrivate()).toArray(Boolean[]::new))
                .query((row, number) -> new Identity(row.getString(1)))
                .set();
    }

    private static String[] column(List<Newcomer> newcomers, Function<Newcomer, @Nullable String> value) {
        return newcomers.stream().map(value).toArray(String[]::new);
    }

    private static @Nullable String jsonOf(@Nullable AppData data) {
        return data == null ? null : data.json();
    }
}
