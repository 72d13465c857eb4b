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

insert into flyway_schema_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success)
overriding system value values
    (1, '1', 'id workers', 'SQL', 'V1__id_workers.sql', 361682005, 'tideline', '2026-12-26 08:58:34.428024', 17, true),
    (2, '2', 'outbox', 'SQL', 'V2__outbox.sql', -160594420, 'tideline', '2026-12-26 08:58:34.500323', 12, true),
    (3, '3', 'people', 'SQL', 'V3__people.sql', 1757582263, 'tideline', '2026-12-26 08:58:34.545064', 36, true),
    (4, '4', 'avatars deletion', 'SQL', 'V4__avatars_deletion.sql', -1396957937, 'tideline', '2026-12-26 08:58:34.654405', 13, true),
    (5, '5', 'users by deletion', 'SQL', 'V5__users_by_deletion.sql', -1413561565, 'tideline', '2026-12-26 08:58:34.686823', 6, true),
    (6, '6', 'former identity', 'SQL', 'V6__former_identity.sql', -1344454277, 'tideline', '2026-12-26 08:58:34.701019', 5, true);

delete from id_workers where worker in (0);
insert into id_workers (worker, holder, leased_until, granted_until_millis)
overriding system value values
    (0, '1fc0a37c-3155-462b-8381-997453166870', now() + '00:00:27.998159', 1798275579574);

insert into outbox (id, topic, key, payload, due_at, traceparent)
overriding system value values
    (58, 'tideline.invalidations', '2248027513148145664', '{"type":"profile_changed","user_id":"2248027513148145664","identity":"1ff5c7f79b1a84e573c4cf1d1ad113c5"}', now() + '-00:00:00.921281', '00-11ccbfb9e4e7f48edb9970dc08fe95e8-017fb387bf67910e-02'),
    (59, 'tideline.invalidations', '2248027512867127296', '{"type":"followers_changed","author_id":"2248027512867127296"}', now() + '-00:00:00.898619', '00-b3c2c55677cb492332ffa00113e48ccc-fbf3edd2ccd228eb-02'),
    (60, 'tideline.feed-work', '2248027514100252672', '{"type":"followees_changed","reader_id":"2248027514100252672","version":1}', now() + '00:00:02.101381', '00-b3c2c55677cb492332ffa00113e48ccc-fbf3edd2ccd228eb-02'),
    (61, 'tideline.invalidations', '425bb6e00aeab9bc993c1c5123469ab4', '{"type":"relations_changed","identity":"425bb6e00aeab9bc993c1c5123469ab4"}', now() + '-00:00:00.898619', '00-b3c2c55677cb492332ffa00113e48ccc-fbf3edd2ccd228eb-02'),
    (62, 'tideline.invalidations', '2248027619293396992', '{"type":"profile_changed","user_id":"2248027619293396992","identity":"8cb6e4d1df09b1de982ea0a1add4eb49"}', now() + '-00:00:00.848465', '00-8fbe65dafa25fb14200d3f21aa41f820-65de22731f9e5f27-02'),
    (63, 'tideline.invalidations', '2248027512867127296', '{"type":"followers_changed","author_id":"2248027512867127296"}', now() + '-00:00:00.82328', '00-ccdbb107605b624e26f556cb0d728e8c-47d5ff6c52446043-02'),
    (64, 'tideline.feed-work', '2248027619293396992', '{"type":"followees_changed","reader_id":"2248027619293396992","version":1}', now() + '00:00:02.17672', '00-ccdbb107605b624e26f556cb0d728e8c-47d5ff6c52446043-02'),
    (65, 'tideline.invalidations', '8cb6e4d1df09b1de982ea0a1add4eb49', '{"type":"relations_changed","identity":"8cb6e4d1df09b1de982ea0a1add4eb49"}', now() + '-00:00:00.82328', '00-ccdbb107605b624e26f556cb0d728e8c-47d5ff6c52446043-02'),
    (66, 'tideline.invalidations', '2248027619293396992', '{"type":"followers_changed","author_id":"2248027619293396992"}', now() + '-00:00:00.806135', '00-f9979a29888b7d7ba000b1a8c466048d-1a3e20b8900b3a22-02'),
    (67, 'tideline.feed-work', '2248027512493834240', '{"type":"followees_changed","reader_id":"2248027512493834240","version":7}', now() + '00:00:02.193865', '00-f9979a29888b7d7ba000b1a8c466048d-1a3e20b8900b3a22-02'),
    (68, 'tideline.invalidations', '8c11aa1234f2cb6d71df6b8cc09a43f4', '{"type":"relations_changed","identity":"8c11aa1234f2cb6d71df6b8cc09a43f4"}', now() + '-00:00:00.806135', '00-f9979a29888b7d7ba000b1a8c466048d-1a3e20b8900b3a22-02'),
    (69, 'tideline.invalidations', '2248027619293396992', '{"type":"profile_changed","user_id":"2248027619293396992","identity":"8cb6e4d1df09b1de982ea0a1add4eb49"}', now() + '-00:00:00.704875', '00-10975f9d8cd13b92ca1157949f9d2d73-c24533dd4034df5a-02');

insert into users (id, issuer, subject, identity, handle, display_name, followers, following, graph_version, follow_version, created_at, avatar, avatar_key, deleted_at, former_identity)
overriding system value values
    (2248027506667945984, 'https://dev.tideline.invalid', 'u98ad394e543d4d2292ef', '906de17120127fb832cd288fd0d035f5', 'u98ad394e543d4d2292ef', NULL, 0, 0, 0, 0, now() + '-00:00:27.743442', NULL, NULL, NULL, NULL),
    (2248027512493834240, 'https://dev.tideline.invalid', 'ines', '8c11aa1234f2cb6d71df6b8cc09a43f4', 'ines', 'Inês d''Água 🌊', 1, 4, 7, 7, now() + '-00:00:26.341946', NULL, NULL, NULL, NULL),
    (2248027512867127296, 'https://dev.tideline.invalid', 'otto', 'a9f15efe12859af23cd2e63798bb8bc5', 'otto', 'Otto Kelp', 4, 2, 2, 2, now() + '-00:00:26.252757', 'e9aa1306f37a4e07b959b0a3786d9e4e.png', 'fde5bf0e3ba64ce6b1e656ed366a7c96', NULL, NULL),
    (2248027513148145664, 'https://dev.tideline.invalid', 'pia', '1ff5c7f79b1a84e573c4cf1d1ad113c5', 'pia', 'Pia Lantern', 2, 1, 1, 1, now() + '-00:00:26.186466', NULL, NULL, NULL, NULL),
    (2248027513437552640, 'https://dev.tideline.invalid', 'rui', '4f732afcf3a25eed9f8a848f55c9234c', 'rui', NULL, 1, 0, 0, 0, now() + '-00:00:26.115517', NULL, NULL, NULL, NULL),
    (2248027513718571008, 'https://dev.tideline.invalid', 'sami', '8013433c2fb8d85ac100fe1bd783b85e', 'sami', 'سامي', 0, 0, 2, 1, now() + '-00:00:26.04844', NULL, NULL, NULL, NULL),
    (2248027514100252672, 'https://dev.tideline.invalid', 'tove', '425bb6e00aeab9bc993c1c5123469ab4', 'tove', 'Tove', 0, 1, 1, 1, now() + '-00:00:25.966129', NULL, NULL, NULL, NULL),
    (2248027619293396992, '', '', '~2248027619293396992', '~2248027619293396992', NULL, 1, 1, 1, 1, now() + '-00:00:00.881555', NULL, NULL, now() + '-00:00:00.737965', '8cb6e4d1df09b1de982ea0a1add4eb49');

insert into follows (user_id, target_id, position)
overriding system value values
    (2248027512493834240, 2248027512867127296, 1),
    (2248027512493834240, 2248027513148145664, 2),
    (2248027512493834240, 2248027513437552640, 3),
    (2248027512493834240, 2248027619293396992, 13),
    (2248027512867127296, 2248027512493834240, 5),
    (2248027512867127296, 2248027513148145664, 6),
    (2248027513148145664, 2248027512867127296, 7),
    (2248027514100252672, 2248027512867127296, 11),
    (2248027619293396992, 2248027512867127296, 12);

insert into blocks (user_id, target_id, position)
overriding system value values
    (2248027512493834240, 2248027513718571008, 1);

insert into mutes (user_id, target_id, position)
overriding system value values
    (2248027512493834240, 2248027513437552640, 1);

insert into hidden_posts (user_id, target_id, position)
overriding system value values
    (2248027512493834240, 2248027522312699904, 1);

insert into pulled_authors (user_id, since, resuming)
overriding system value values
    (2248027513148145664, now() + '-00:00:24.968155', NULL);

insert into pull_threshold (only_row, followers)
overriding system value values
    (true, 50);

insert into last_reads (user_id, read_at)
overriding system value values
    (2248027506667945984, now() + '-00:00:05.182874'),
    (2248027512493834240, now() + '-00:00:04.743195');

select setval('blocks_position_seq', 1);
select setval('follows_position_seq', 13);
select setval('hidden_posts_position_seq', 1);
select setval('mutes_position_seq', 1);
select setval('outbox_id_seq', 69);
