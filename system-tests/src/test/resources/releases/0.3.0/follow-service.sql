-- V1__id_workers.sql

-- Migrations in this module run in both databases, and share one sequence of versions with each service's own.

create table id_workers (
    worker               integer primary key check (worker between 0 and 1023),
    holder               uuid,
    leased_until         timestamptz not null default '-infinity',
    -- The highest timestamp that an ID with this worker number may have, by the holder's clock.
    granted_until_millis bigint      not null default 0
);

insert into id_workers (worker) select generate_series(0, 1023);

-- V2__outbox.sql

-- Rows live for milliseconds, so the table is vacuumed by their number and not by its size.
create table outbox (
    id          bigint generated always as identity primary key,
    topic       text        not null,
    key         text        not null,
    payload     text        not null,
    due_at      timestamptz not null,
    traceparent text
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

create index outbox_by_due_at on outbox (due_at);

-- V3__people.sql

create table users (
    id             bigint primary key,
    issuer         text             not null,
    subject        text             not null,
    -- A digest of the two, as the other services know it.
    identity       text collate "C" not null unique,
    handle         text collate "C" not null,
    display_name   text,
    followers      integer          not null default 0 check (followers >= 0),
    following      integer          not null default 0 check (following >= 0),
    -- Goes up with each follow and unfollow by this user.
    graph_version  bigint           not null default 0,
    -- The graph version of her latest follow.
    follow_version bigint           not null default 0,
    created_at     timestamptz      not null default now()
);

create unique index users_by_handle on users (lower(handle));

-- The four relations have one shape. `position` orders a list, and is its cursor.
create table follows (
    user_id   bigint not null references users,
    target_id bigint not null references users,
    position  bigint generated always as identity,
    primary key (user_id, target_id),
    check (user_id <> target_id)
);

create index follows_by_target on follows (target_id, position) include (user_id);

create table blocks (
    user_id   bigint not null references users,
    target_id bigint not null references users,
    position  bigint generated always as identity,
    primary key (user_id, target_id),
    check (user_id <> target_id)
);

create index blocks_by_target on blocks (target_id) include (user_id);

create table mutes (
    user_id   bigint not null references users,
    target_id bigint not null references users,
    position  bigint generated always as identity,
    primary key (user_id, target_id),
    check (user_id <> target_id)
);

create index mutes_by_target on mutes (target_id);

create table hidden_posts (
    user_id   bigint not null references users,
    target_id bigint not null,
    position  bigint generated always as identity,
    primary key (user_id, target_id)
);

create table pulled_authors (
    user_id  bigint primary key references users,
    since    timestamptz not null default now(),
    -- Set while he is being made a pushed author again: names that attempt.
    resuming bigint
);

-- Has a row while an operator's threshold overrides the setting.
create table pull_threshold (
    only_row  boolean primary key default true check (only_row),
    followers integer not null check (followers >= 0)
);

-- To within a day. It says whose feeds are worth warming.
create table last_reads (
    user_id bigint primary key references users,
    read_at timestamptz not null
);

create index last_reads_by_time on last_reads (read_at, user_id);

-- V4__avatars_deletion.sql

alter table users
    -- The name of her avatar in the image store, and the key of the upload that it was made of.
    add column avatar     text,
    add column avatar_key text,
    -- Set from the deletion of an account until its erasure has removed the row.
    add column deleted_at timestamptz;

-- V5__users_by_deletion.sql

-- On its own, so that reads go on meanwhile.
create index users_by_deletion on users (deleted_at) where deleted_at is not null;

-- V6__former_identity.sql

-- Of a deleted account, until its row is erased: the digest under which a cache may still hold it.
alter table users add column former_identity text;

-- V7__data_hosted_avatars_handles.sql

-- Runs outside a transaction, so that reads go on while the index is built. Both statements can be repeated.
alter table users
    -- The app's own JSON object. As text, so that it comes back exactly.
    add column if not exists data          text,
    -- The URL of an avatar that is hosted elsewhere.
    add column if not exists hosted_avatar text,
    -- The handle without its letter case. Null for a handle in ASCII, which lower() can fold.
    add column if not exists folded_handle text collate "C";

create unique index if not exists users_by_folded_handle on users (coalesce(folded_handle, lower(handle)));

-- V8__no_hot_row.sql

-- A follow neither writes nor locks the row of its target. It adds a row here, and those are folded into
-- users.followers within a second. A user's count is that column plus his rows here.
create table follower_changes (
    user_id bigint  not null,
    change  integer not null
) with (vacuum_truncate = false);

create index follower_changes_by_user on follower_changes (user_id);

-- The table is mostly dead rows, and its statistics say that it is empty. Only a plain index scan learns to skip them.
create function unfolded_followers(author bigint) returns integer
    language plpgsql stable set enable_seqscan = off set enable_bitmapscan = off
as $$
begin
    return (select coalesce(sum(change), 0) from follower_changes where user_id = author);
end $$;

-- Takes the tables without holding up requests for long, and without a deadlock with one. The first lock is the only
-- one that has to outwait a vacuum, and it stops no read or write.
lock table users, follows, blocks, mutes, pulled_authors in share update exclusive mode;
set local lock_timeout = '100ms';
do $$
begin
    loop
        begin
            lock table users, follows, blocks, mutes, pulled_authors in access exclusive mode;
            exit;
        exception when lock_not_available then
            perform pg_sleep(0.5);
        end;
    end loop;
end $$;

-- An earlier release subtracts an unfollow from the column itself, maybe before the follow has been folded in.
alter table users drop constraint users_followers_check;

-- Checking a foreign key locks the row that it points to. The trigger below does the work of these.
alter table follows drop constraint follows_target_id_fkey;
alter table blocks drop constraint blocks_target_id_fkey;
alter table mutes drop constraint mutes_target_id_fkey;
alter table pulled_authors drop constraint pulled_authors_user_id_fkey;

create function release_user() returns trigger language plpgsql as $$
begin
    -- His account lock. An earlier release deletes an account without it, so a follow may still be about to commit.
    if old.deleted_at is not null then
        perform pg_advisory_xact_lock(old.id);
    end if;
    if exists (select from follows where target_id = old.id)
        or exists (select from blocks where target_id = old.id)
        or exists (select from mutes where target_id = old.id)
        or exists (select from pulled_authors where user_id = old.id) then
        raise foreign_key_violation using message = 'A user is still followed, blocked, muted or pulled';
    end if;
    delete from follower_changes where user_id = old.id;
    return null;
end $$;

create trigger release_user after delete on users for each row execute function release_user();

-- V9__private_accounts_suspensions.sql

alter table users add column is_private boolean not null default false;

-- Who waits for a private account's approval. Two users never have both a request and a follow in one direction, nor a
-- request and a block.
create table follow_requests (
    user_id   bigint not null references users,
    target_id bigint not null,
    position  bigint generated always as identity,
    primary key (user_id, target_id),
    check (user_id <> target_id)
);

create index follow_requests_by_target on follow_requests (target_id, position) include (user_id);

-- The accounts that have gone public, until their waiting requests have become follows.
create table opened_accounts (
    user_id bigint primary key
);

-- By identity, so that a suspension needs no account and outlasts one.
create table suspensions (
    identity text collate "C" primary key,
    subject  text   not null,
    position bigint generated always as identity unique
);

-- Release 0.2.0 would let anybody follow a private account. Its processes show by the version of their lease's UUID.
create function is_of_an_earlier_release(holder uuid) returns boolean
    language sql immutable
    return substr(cast(holder as text), 15, 1) = '4';

-- So none of them can start once somebody relies on these rules. follow-service checks the reverse: see Upgrade.
create function refuse_earlier_release() returns trigger language plpgsql as $$
begin
    perform pg_advisory_xact_lock(hashtextextended('upgrade', 0));
    if exists (select from suspensions) or exists (select from users where is_private) then
        raise exception 'This database has private accounts or suspensions, which this release would ignore';
    end if;
    return new;
end $$;

create trigger refuse_earlier_release before update on id_workers
    for each row when (is_of_an_earlier_release(new.holder) and old.holder is distinct from new.holder)
    execute function refuse_earlier_release();

-- V10__positions.sql

-- Where a user is in her feed, and the newest post that she has seen. Both are places, which need not be posts.
create table positions (
    user_id bigint primary key references users on delete cascade,
    at      bigint,
    seen    bigint
);

-- Flyway's history, and the rows

create table flyway_schema_history (
    installed_rank integer not null,
    version character varying(50),
    description character varying(200) not null,
    type character varying(20) not null,
    script character varying(1000) not null,
    checksum integer,
    installed_by character varying(100) not null,
    installed_on timestamp without time zone not null default now(),
    execution_time integer not null,
    success boolean not null,
    primary key (installed_rank)
);

set session_replication_role = replica; -- The rows already have what their triggers did.

insert into flyway_schema_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success)
overriding system value values
    (1, '1', 'id workers', 'SQL', 'V1__id_workers.sql', 361682005, 'tideline', '2026-12-31 20:05:02.045829', 44, true),
    (2, '2', 'outbox', 'SQL', 'V2__outbox.sql', -160594420, 'tideline', '2026-12-31 20:05:02.214015', 28, true),
    (3, '3', 'people', 'SQL', 'V3__people.sql', 1757582263, 'tideline', '2026-12-31 20:05:02.320808', 75, true),
    (4, '4', 'avatars deletion', 'SQL', 'V4__avatars_deletion.sql', -1396957937, 'tideline', '2026-12-31 20:05:02.462196', 19, true),
    (5, '5', 'users by deletion', 'SQL', 'V5__users_by_deletion.sql', -1413561565, 'tideline', '2026-12-31 20:05:02.509865', 17, true),
    (6, '6', 'former identity', 'SQL', 'V6__former_identity.sql', -1344454277, 'tideline', '2026-12-31 20:05:02.552976', 9, true),
    (7, '7', 'data hosted avatars handles', 'SQL', 'V7__data_hosted_avatars_handles.sql', 279740455, 'tideline', '2026-12-31 20:05:02.590685', 22, true),
    (8, '8', 'no hot row', 'SQL', 'V8__no_hot_row.sql', 1794225510, 'tideline', '2026-12-31 20:05:02.621624', 25, true),
    (9, '9', 'private accounts suspensions', 'SQL', 'V9__private_accounts_suspensions.sql', -2039372637, 'tideline', '2026-12-31 20:05:02.688813', 49, true),
    (10, '10', 'positions', 'SQL', 'V10__positions.sql', -1495417788, 'tideline', '2026-12-31 20:05:02.776681', 12, true);

delete from id_workers where worker in (0);
insert into id_workers (worker, holder, leased_until, granted_until_millis)
overriding system value values
    (0, 'ed0c5231-67e8-38d9-ae55-cebd9d421495', now() + '00:00:22.029756', 1798747571750);

insert into outbox (id, topic, key, payload, due_at, traceparent)
overriding system value values
    (93, 'tideline.invalidations', '2250007190775529472', '{"type":"profile_changed","user_id":"2250007190775529472","identity":"1ff5c7f79b1a84e573c4cf1d1ad113c5"}', now() + '-00:00:02.100983', '00-1f2feeed4d825ece26db6cb768ac3e91-1bf60385714c7e5c-02'),
    (94, 'tideline.events', '2250007190775529472', '{"specversion":"1.0","id":"67e2ced7-03ca-4690-8147-3281d5efcf27","source":"/tideline","type":"user.updated","time":"2026-12-31T20:05:47.720Z","datacontenttype":"application/json","data":{"user_id":"2250007190775529472","subject":"pia"}}', now() + '-00:00:02.100983', '00-1f2feeed4d825ece26db6cb768ac3e91-1bf60385714c7e5c-02'),
    (95, 'tideline.invalidations', '425bb6e00aeab9bc993c1c5123469ab4', '{"type":"relations_changed","identity":"425bb6e00aeab9bc993c1c5123469ab4"}', now() + '-00:00:02.074082', '00-6304afcf811066b9fa14566937eafc1a-3f6486294039d9db-03'),
    (96, 'tideline.feed-work', '2250007192084152320', '{"type":"followees_changed","reader_id":"2250007192084152320","version":1}', now() + '00:00:00.925918', '00-6304afcf811066b9fa14566937eafc1a-3f6486294039d9db-03'),
    (97, 'tideline.events', '2250007192084152320', '{"specversion":"1.0","id":"936a695c-87ca-4157-9814-b4d8da1dfdea","source":"/tideline","type":"follow.created","time":"2026-12-31T20:05:47.747Z","datacontenttype":"application/json","data":{"user_id":"2250007192084152320","target_id":"2250007190385459200"}}', now() + '-00:00:02.074082', '00-6304afcf811066b9fa14566937eafc1a-3f6486294039d9db-03'),
    (98, 'tideline.invalidations', '2250007318299148288', '{"type":"profile_changed","user_id":"2250007318299148288","identity":"8cb6e4d1df09b1de982ea0a1add4eb49"}', now() + '-00:00:02.019182', '00-4d348e3635dd32a931c541e4698644e8-9719080dab268a3c-02'),
    (99, 'tideline.events', '2250007318299148288', '{"specversion":"1.0","id":"09602a5e-ef8b-4a87-9fb3-20c2e378b7cc","source":"/tideline","type":"user.created","time":"2026-12-31T20:05:47.804Z","datacontenttype":"application/json","data":{"user_id":"2250007318299148288","subject":"vic"}}', now() + '-00:00:02.019182', '00-4d348e3635dd32a931c541e4698644e8-9719080dab268a3c-02'),
    (100, 'tideline.invalidations', '8cb6e4d1df09b1de982ea0a1add4eb49', '{"type":"relations_changed","identity":"8cb6e4d1df09b1de982ea0a1add4eb49"}', now() + '-00:00:01.990036', '00-09e2699547cd46a42d2e55362b143bf6-0581c10fcecbde56-02'),
    (101, 'tideline.feed-work', '2250007318299148288', '{"type":"followees_changed","reader_id":"2250007318299148288","version":1}', now() + '00:00:01.009964', '00-09e2699547cd46a42d2e55362b143bf6-0581c10fcecbde56-02'),
    (102, 'tideline.events', '2250007318299148288', '{"specversion":"1.0","id":"adc3d6c1-b702-4d5b-bea2-66687f761dbe","source":"/tideline","type":"follow.created","time":"2026-12-31T20:05:47.831Z","datacontenttype":"application/json","data":{"user_id":"2250007318299148288","target_id":"2250007190385459200"}}', now() + '-00:00:01.990036', '00-09e2699547cd46a42d2e55362b143bf6-0581c10fcecbde56-02'),
    (103, 'tideline.invalidations', '8c11aa1234f2cb6d71df6b8cc09a43f4', '{"type":"relations_changed","identity":"8c11aa1234f2cb6d71df6b8cc09a43f4"}', now() + '-00:00:01.966607', '00-bcabaed919dc6f8ba738eab3b3f8608e-295fd99a2ed70650-02'),
    (104, 'tideline.feed-work', '2250007189924085760', '{"type":"followees_changed","reader_id":"2250007189924085760","version":7}', now() + '00:00:01.033393', '00-bcabaed919dc6f8ba738eab3b3f8608e-295fd99a2ed70650-02'),
    (105, 'tideline.events', '2250007189924085760', '{"specversion":"1.0","id":"701a74c9-ad0f-4c06-a17f-482c817955c0","source":"/tideline","type":"follow.created","time":"2026-12-31T20:05:47.854Z","datacontenttype":"application/json","data":{"user_id":"2250007189924085760","target_id":"2250007318299148288"}}', now() + '-00:00:01.966607', '00-bcabaed919dc6f8ba738eab3b3f8608e-295fd99a2ed70650-02'),
    (106, 'tideline.invalidations', '2250007318299148288', '{"type":"profile_changed","user_id":"2250007318299148288","identity":"8cb6e4d1df09b1de982ea0a1add4eb49","came_or_went":true}', now() + '-00:00:01.857522', '00-13decd3296e3e924310a3647ff4193c9-95a77d37ebcbea04-02'),
    (107, 'tideline.events', '2250007318299148288', '{"specversion":"1.0","id":"24f2a6e4-0a92-41b6-9842-e65e8acc6ebb","source":"/tideline","type":"user.deleted","time":"2026-12-31T20:05:47.962Z","datacontenttype":"application/json","data":{"user_id":"2250007318299148288","subject":"vic"}}', now() + '-00:00:01.857522', '00-13decd3296e3e924310a3647ff4193c9-95a77d37ebcbea04-02');

insert into users (id, issuer, subject, identity, handle, display_name, followers, following, graph_version, follow_version, created_at, avatar, avatar_key, deleted_at, former_identity, data, hosted_avatar, folded_handle, is_private)
overriding system value values
    (2250007181757775872, 'https://dev.tideline.invalid', 'u287b3d985b1445e7a758', 'ab98b92d6c6d8f4861d6d7a448858c48', 'u287b3d985b1445e7a758', NULL, 0, 0, 0, 0, now() + '-00:00:34.65121', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007189924085760, 'https://dev.tideline.invalid', 'ines', '8c11aa1234f2cb6d71df6b8cc09a43f4', 'ines', 'Inês d''Água 🌊', 1, 4, 7, 7, now() + '-00:00:32.697703', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007190385459200, 'https://dev.tideline.invalid', 'otto', 'a9f15efe12859af23cd2e63798bb8bc5', 'otto', 'Otto Kelp', 6, 3, 3, 3, now() + '-00:00:32.58682', '8722235f41f749c69532b7e4dc743e35.png', '5da05a23d52b4422abc253702eb514d2', NULL, NULL, NULL, NULL, NULL, false),
    (2250007190775529472, 'https://dev.tideline.invalid', 'pia', '1ff5c7f79b1a84e573c4cf1d1ad113c5', 'pia', 'Pia Lantern', 2, 1, 1, 1, now() + '-00:00:32.493159', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007191173988352, 'https://dev.tideline.invalid', 'rui', '4f732afcf3a25eed9f8a848f55c9234c', 'rui', NULL, 1, 0, 0, 0, now() + '-00:00:32.399529', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007191694082048, 'https://dev.tideline.invalid', 'sami', '8013433c2fb8d85ac100fe1bd783b85e', 'sami', 'سامي', 0, 0, 2, 1, now() + '-00:00:32.273561', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007192084152320, 'https://dev.tideline.invalid', 'tove', '425bb6e00aeab9bc993c1c5123469ab4', 'tove', 'Tove', 0, 1, 1, 1, now() + '-00:00:32.181331', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007200082690048, 'https://dev.tideline.invalid', 'quinn', 'ad29d3025eb52319665956dbd9f47ff5', 'quinn', 'Quinn', 1, 0, 0, 0, now() + '-00:00:30.273773', NULL, NULL, NULL, NULL, NULL, NULL, NULL, true),
    (2250007202423111680, 'https://dev.tideline.invalid', 'spammer', '90ddc54aaa2eac6382f09e9a69052983', 'spammer', NULL, 0, 1, 1, 1, now() + '-00:00:29.717068', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007298921463808, 'https://dev.tideline.invalid', '007', 'bd8d80a7651dd94ad045e87dbbc34eef', 'wren', NULL, 0, 1, 1, 1, now() + '-00:00:06.719428', NULL, NULL, NULL, NULL, '{"fare":1.10}', 'https://old.example/w.png', NULL, false),
    (2250007318299148288, '', '', '~2250007318299148288', '~2250007318299148288', NULL, 1, 1, 1, 1, now() + '-00:00:02.090945', NULL, NULL, now() + '-00:00:01.929285', '8cb6e4d1df09b1de982ea0a1add4eb49', NULL, NULL, NULL, false);

insert into follows (user_id, target_id, position)
overriding system value values
    (2250007189924085760, 2250007190385459200, 1),
    (2250007189924085760, 2250007190775529472, 2),
    (2250007189924085760, 2250007191173988352, 3),
    (2250007189924085760, 2250007318299148288, 16),
    (2250007190385459200, 2250007189924085760, 5),
    (2250007190385459200, 2250007190775529472, 6),
    (2250007190385459200, 2250007200082690048, 9),
    (2250007190775529472, 2250007190385459200, 7),
    (2250007192084152320, 2250007190385459200, 14),
    (2250007202423111680, 2250007190385459200, 10),
    (2250007298921463808, 2250007190385459200, 11),
    (2250007318299148288, 2250007190385459200, 15);

insert into blocks (user_id, target_id, position)
overriding system value values
    (2250007189924085760, 2250007191694082048, 1);

insert into mutes (user_id, target_id, position)
overriding system value values
    (2250007189924085760, 2250007191173988352, 1);

insert into hidden_posts (user_id, target_id, position)
overriding system value values
    (2250007189924085760, 2250007207787626496, 1);

insert into pulled_authors (user_id, since, resuming)
overriding system value values
    (2250007190775529472, now() + '-00:00:29.924807', NULL);

insert into pull_threshold (only_row, followers)
overriding system value values
    (true, 50);

insert into last_reads (user_id, read_at)
overriding system value values
    (2250007181757775872, now() + '-00:00:05.134066'),
    (2250007189924085760, now() + '-00:00:04.115989');



insert into follow_requests (user_id, target_id, position)
overriding system value values
    (2250007190775529472, 2250007200082690048, 1);



insert into suspensions (identity, subject, position)
overriding system value values
    ('90ddc54aaa2eac6382f09e9a69052983', 'spammer', 1);

insert into positions (user_id, at, seen)
overriding system value values
    (2250007189924085760, 2250007210266460160, 2250007212724322304);

reset session_replication_role;

select setval('blocks_position_seq', 2);
select setval('follow_requests_position_seq', 1);
select setval('follows_position_seq', 16);
select setval('hidden_posts_position_seq', 1);
select setval('mutes_position_seq', 1);
select setval('outbox_id_seq', 107);
select setval('suspensions_position_seq', 1);
