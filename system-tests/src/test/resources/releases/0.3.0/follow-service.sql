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
    (1, '1', 'id workers', 'SQL', 'V1__id_workers.sql', 361682005, 'tideline', '2026-12-31 16:05:29.916606', 34, true),
    (2, '2', 'outbox', 'SQL', 'V2__outbox.sql', -160594420, 'tideline', '2026-12-31 16:05:30.140653', 15, true),
    (3, '3', 'people', 'SQL', 'V3__people.sql', 1757582263, 'tideline', '2026-12-31 16:05:30.196635', 49, true),
    (4, '4', 'avatars deletion', 'SQL', 'V4__avatars_deletion.sql', -1396957937, 'tideline', '2026-12-31 16:05:30.262013', 6, true),
    (5, '5', 'users by deletion', 'SQL', 'V5__users_by_deletion.sql', -1413561565, 'tideline', '2026-12-31 16:05:30.278886', 10, true),
    (6, '6', 'former identity', 'SQL', 'V6__former_identity.sql', -1344454277, 'tideline', '2026-12-31 16:05:30.299933', 7, true),
    (7, '7', 'data hosted avatars handles', 'SQL', 'V7__data_hosted_avatars_handles.sql', 279740455, 'tideline', '2026-12-31 16:05:30.316572', 7, true),
    (8, '8', 'no hot row', 'SQL', 'V8__no_hot_row.sql', 1794225510, 'tideline', '2026-12-31 16:05:30.328859', 20, true),
    (9, '9', 'private accounts suspensions', 'SQL', 'V9__private_accounts_suspensions.sql', -2039372637, 'tideline', '2026-12-31 16:05:30.363074', 13, true),
    (10, '10', 'positions', 'SQL', 'V10__positions.sql', -1495417788, 'tideline', '2026-12-31 16:05:30.396206', 12, true);

delete from id_workers where worker in (0);
insert into id_workers (worker, holder, leased_until, granted_until_millis)
overriding system value values
    (0, '8082633e-8798-3c02-a245-9c9a32e1000e', now() + '00:00:26.036415', 1798733185959);

insert into outbox (id, topic, key, payload, due_at, traceparent)
overriding system value values
    (78, 'tideline.feed-work', '2249946956526780416', '{"type":"followees_changed","reader_id":"2249946956526780416","version":1}', now() + '-00:00:00.528632', '00-867503138379c6deff62bb99fa8a3e24-951f10484e9834c2-03'),
    (81, 'tideline.feed-work', '2249946886267994112', '{"type":"followees_changed","reader_id":"2249946886267994112","version":6}', now() + '-00:00:00.512973', '00-cd898bed09dcfd72c2ad41fcd5474886-19b36959f21f7fc6-02'),
    (87, 'tideline.invalidations', '2249946886695813120', '{"type":"profile_changed","user_id":"2249946886695813120","identity":"1ff5c7f79b1a84e573c4cf1d1ad113c5"}', now() + '-00:00:01.234051', '00-9ed71d1c790bd34dcced94c25affc9fd-cce3a82e86d1828d-02'),
    (88, 'tideline.events', '2249946886695813120', '{"specversion":"1.0","id":"3b0f4083-7fac-402d-9387-145a5fb85c94","source":"/tideline","type":"user.updated","time":"2026-12-31T16:05:58.752Z","datacontenttype":"application/json","data":{"user_id":"2249946886695813120","subject":"pia"}}', now() + '-00:00:01.234051', '00-9ed71d1c790bd34dcced94c25affc9fd-cce3a82e86d1828d-02'),
    (89, 'tideline.invalidations', '425bb6e00aeab9bc993c1c5123469ab4', '{"type":"relations_changed","identity":"425bb6e00aeab9bc993c1c5123469ab4"}', now() + '-00:00:01.214804', '00-2fd9fe52ecb35e9277391310f19c5eab-ef6296e1485cb675-02'),
    (90, 'tideline.feed-work', '2249946887404650496', '{"type":"followees_changed","reader_id":"2249946887404650496","version":1}', now() + '00:00:01.785196', '00-2fd9fe52ecb35e9277391310f19c5eab-ef6296e1485cb675-02'),
    (91, 'tideline.events', '2249946887404650496', '{"specversion":"1.0","id":"a89d2553-619d-4c79-aada-fe1de006335a","source":"/tideline","type":"follow.created","time":"2026-12-31T16:05:58.775Z","datacontenttype":"application/json","data":{"user_id":"2249946887404650496","target_id":"2249946886498680832"}}', now() + '-00:00:01.214804', '00-2fd9fe52ecb35e9277391310f19c5eab-ef6296e1485cb675-02'),
    (92, 'tideline.invalidations', '2249946966509223936', '{"type":"profile_changed","user_id":"2249946966509223936","identity":"8cb6e4d1df09b1de982ea0a1add4eb49"}', now() + '-00:00:01.17504', '00-921f08fa19d5d04993934002e0b9bb14-17b190ef207c7457-02'),
    (93, 'tideline.events', '2249946966509223936', '{"specversion":"1.0","id":"7617d56a-872b-4a85-ba61-ed63ca07926a","source":"/tideline","type":"user.created","time":"2026-12-31T16:05:58.814Z","datacontenttype":"application/json","data":{"user_id":"2249946966509223936","subject":"vic"}}', now() + '-00:00:01.17504', '00-921f08fa19d5d04993934002e0b9bb14-17b190ef207c7457-02'),
    (94, 'tideline.invalidations', '8cb6e4d1df09b1de982ea0a1add4eb49', '{"type":"relations_changed","identity":"8cb6e4d1df09b1de982ea0a1add4eb49"}', now() + '-00:00:01.151828', '00-ef505fe4d3f6781843a7f7b15c077c3f-8d873f8c485738de-02'),
    (95, 'tideline.feed-work', '2249946966509223936', '{"type":"followees_changed","reader_id":"2249946966509223936","version":1}', now() + '00:00:01.848172', '00-ef505fe4d3f6781843a7f7b15c077c3f-8d873f8c485738de-02'),
    (96, 'tideline.events', '2249946966509223936', '{"specversion":"1.0","id":"b52536ef-9070-4951-94a2-7c76ce66d863","source":"/tideline","type":"follow.created","time":"2026-12-31T16:05:58.836Z","datacontenttype":"application/json","data":{"user_id":"2249946966509223936","target_id":"2249946886498680832"}}', now() + '-00:00:01.151828', '00-ef505fe4d3f6781843a7f7b15c077c3f-8d873f8c485738de-02'),
    (97, 'tideline.invalidations', '8c11aa1234f2cb6d71df6b8cc09a43f4', '{"type":"relations_changed","identity":"8c11aa1234f2cb6d71df6b8cc09a43f4"}', now() + '-00:00:01.136503', '00-7ae142e6a0f4578887a0a3ac015f0bb1-189b5dc50da6caf0-02'),
    (98, 'tideline.feed-work', '2249946886267994112', '{"type":"followees_changed","reader_id":"2249946886267994112","version":7}', now() + '00:00:01.863497', '00-7ae142e6a0f4578887a0a3ac015f0bb1-189b5dc50da6caf0-02'),
    (99, 'tideline.events', '2249946886267994112', '{"specversion":"1.0","id":"de17680e-f888-4954-bb56-7077b19cb5df","source":"/tideline","type":"follow.created","time":"2026-12-31T16:05:58.850Z","datacontenttype":"application/json","data":{"user_id":"2249946886267994112","target_id":"2249946966509223936"}}', now() + '-00:00:01.136503', '00-7ae142e6a0f4578887a0a3ac015f0bb1-189b5dc50da6caf0-02'),
    (100, 'tideline.invalidations', '2249946966509223936', '{"type":"profile_changed","user_id":"2249946966509223936","identity":"8cb6e4d1df09b1de982ea0a1add4eb49","came_or_went":true}', now() + '-00:00:01.080057', '00-c8a9ff80cf6b1b5bbe81558534afee91-4bda9569f8aeb8bf-02'),
    (101, 'tideline.events', '2249946966509223936', '{"specversion":"1.0","id":"f9eb55ac-494c-4884-a7ad-1e99f2ba80ff","source":"/tideline","type":"user.deleted","time":"2026-12-31T16:05:58.906Z","datacontenttype":"application/json","data":{"user_id":"2249946966509223936","subject":"vic"}}', now() + '-00:00:01.080057', '00-c8a9ff80cf6b1b5bbe81558534afee91-4bda9569f8aeb8bf-02');

insert into users (id, issuer, subject, identity, handle, display_name, followers, following, graph_version, follow_version, created_at, avatar, avatar_key, deleted_at, former_identity, data, hosted_avatar, folded_handle, is_private)
overriding system value values
    (2249946879989121024, 'https://dev.tideline.invalid', 'ud5637ddffcf3466c95c1', '1891ff7651fdcf40c834964ff63c65f6', 'ud5637ddffcf3466c95c1', NULL, 0, 0, 0, 0, now() + '-00:00:21.86937', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946886267994112, 'https://dev.tideline.invalid', 'ines', '8c11aa1234f2cb6d71df6b8cc09a43f4', 'ines', 'Inês d''Água 🌊', 1, 4, 7, 7, now() + '-00:00:20.367893', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946886498680832, 'https://dev.tideline.invalid', 'otto', 'a9f15efe12859af23cd2e63798bb8bc5', 'otto', 'Otto Kelp', 4, 3, 3, 3, now() + '-00:00:20.312554', 'f02a86d310d84aad998b88b0c6c4692b.png', '23c02a618c104abeb47020c6ba6e8105', NULL, NULL, NULL, NULL, NULL, false),
    (2249946886695813120, 'https://dev.tideline.invalid', 'pia', '1ff5c7f79b1a84e573c4cf1d1ad113c5', 'pia', 'Pia Lantern', 2, 1, 1, 1, now() + '-00:00:20.270458', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946886897139712, 'https://dev.tideline.invalid', 'rui', '4f732afcf3a25eed9f8a848f55c9234c', 'rui', NULL, 1, 0, 0, 0, now() + '-00:00:20.218498', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946887169769472, 'https://dev.tideline.invalid', 'sami', '8013433c2fb8d85ac100fe1bd783b85e', 'sami', 'سامي', 0, 0, 2, 1, now() + '-00:00:20.152658', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946887404650496, 'https://dev.tideline.invalid', 'tove', '425bb6e00aeab9bc993c1c5123469ab4', 'tove', 'Tove', 0, 1, 1, 1, now() + '-00:00:20.096242', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946891389239296, 'https://dev.tideline.invalid', 'quinn', 'ad29d3025eb52319665956dbd9f47ff5', 'quinn', 'Quinn', 1, 0, 0, 0, now() + '-00:00:19.146169', NULL, NULL, NULL, NULL, NULL, NULL, NULL, true),
    (2249946892601393152, 'https://dev.tideline.invalid', 'spammer', '90ddc54aaa2eac6382f09e9a69052983', 'spammer', NULL, 0, 1, 1, 1, now() + '-00:00:18.858224', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946954689675264, 'https://dev.tideline.invalid', '007', 'bd8d80a7651dd94ad045e87dbbc34eef', 'wren', NULL, 0, 1, 1, 1, now() + '-00:00:04.060772', NULL, NULL, NULL, NULL, '{"fare":1.10}', 'https://old.example/w.png', NULL, false),
    (2249946966509223936, '', '', '~2249946966509223936', '~2249946966509223936', NULL, 0, 1, 1, 1, now() + '-00:00:01.236489', NULL, NULL, now() + '-00:00:01.141506', '8cb6e4d1df09b1de982ea0a1add4eb49', NULL, NULL, NULL, false);

insert into follows (user_id, target_id, position)
overriding system value values
    (2249946886267994112, 2249946886498680832, 1),
    (2249946886267994112, 2249946886695813120, 2),
    (2249946886267994112, 2249946886897139712, 3),
    (2249946886267994112, 2249946966509223936, 16),
    (2249946886498680832, 2249946886267994112, 5),
    (2249946886498680832, 2249946886695813120, 6),
    (2249946886498680832, 2249946891389239296, 9),
    (2249946886695813120, 2249946886498680832, 7),
    (2249946887404650496, 2249946886498680832, 14),
    (2249946892601393152, 2249946886498680832, 10),
    (2249946954689675264, 2249946886498680832, 11),
    (2249946966509223936, 2249946886498680832, 15);

insert into blocks (user_id, target_id, position)
overriding system value values
    (2249946886267994112, 2249946887169769472, 1);

insert into mutes (user_id, target_id, position)
overriding system value values
    (2249946886267994112, 2249946886897139712, 1);

insert into hidden_posts (user_id, target_id, position)
overriding system value values
    (2249946886267994112, 2249946896086859776, 1);

insert into pulled_authors (user_id, since, resuming)
overriding system value values
    (2249946886695813120, now() + '-00:00:19.007396', NULL);

insert into pull_threshold (only_row, followers)
overriding system value values
    (true, 50);

insert into last_reads (user_id, read_at)
overriding system value values
    (2249946879989121024, now() + '-00:00:03.434381'),
    (2249946886267994112, now() + '-00:00:03.434381');

insert into follower_changes (user_id, change)
overriding system value values
    (2249946886498680832, 1),
    (2249946886498680832, 1),
    (2249946966509223936, 1);

insert into follow_requests (user_id, target_id, position)
overriding system value values
    (2249946886695813120, 2249946891389239296, 1);



insert into suspensions (identity, subject, position)
overriding system value values
    ('90ddc54aaa2eac6382f09e9a69052983', 'spammer', 1);

insert into positions (user_id, at, seen)
overriding system value values
    (2249946886267994112, 2249946897332568064, 2249946898767020032);

reset session_replication_role;

select setval('blocks_position_seq', 1);
select setval('follow_requests_position_seq', 1);
select setval('follows_position_seq', 16);
select setval('hidden_posts_position_seq', 1);
select setval('mutes_position_seq', 1);
select setval('outbox_id_seq', 101);
select setval('suspensions_position_seq', 1);
