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

-- V3__posts.sql

-- A deleted post keeps its row without its content, so that a repeated request still finds its author.
create table posts (
    id         bigint primary key,
    author_id  bigint      not null,
    text       text,
    link       text,
    created_at timestamptz not null,
    visible_at timestamptz not null,
    deleted_at timestamptz
);

-- Answers every feed query without a visit to the table.
create index posts_by_author on posts (author_id, id) where deleted_at is null;

create index posts_by_deletion on posts (deleted_at) where deleted_at is not null;

create table idempotency_keys (
    user_id     bigint           not null,
    key         text collate "C" not null,
    body_digest text             not null,
    post_id     bigint           not null,
    created_at  timestamptz      not null default now(),
    primary key (user_id, key)
);

create index idempotency_keys_by_age on idempotency_keys (created_at);

-- V4__kinds_edits_images.sql

alter table posts
    -- A kind's name, and its own fields as JSON.
    add column kind               text not null default 'original',
    add column details            text not null default '{}',
    add column edited_at          timestamptz,
    add column image_name         text,
    add column image_content_type text,
    add column image_width        integer,
    add column image_height       integer,
    add column image_alt          text;

-- False if the request found a plain repost that was already there.
alter table idempotency_keys add column made_post boolean not null default true;

-- Each user's one plain repost of a post.
create table plain_reposts (
    author_id   bigint not null,
    original_id bigint not null,
    post_id     bigint not null,
    primary key (author_id, original_id)
);

-- A row for each object under uploads/, from before it can exist until after it is removed.
create table uploads (
    key            text collate "C" primary key,
    -- Null once the account is erased.
    owner_id       bigint,
    content_type   text        not null,
    bytes          bigint      not null,
    width          integer,
    height         integer,
    -- Until then, an app may still be writing the object.
    writable_until timestamptz not null,
    remove_at      timestamptz not null
);

create index uploads_by_owner on uploads (owner_id);
create index uploads_by_removal on uploads (remove_at);

-- The same for images/, where each use of an upload has a copy of its own.
create table images (
    name      text collate "C" primary key,
    owner_id  bigint not null,
    -- False while the store may still be making the object.
    is_copied boolean not null default false,
    -- When to remove it, unless it is its owner's avatar then. Null while it is in use.
    review_at timestamptz
);

create index images_by_owner on images (owner_id);
create index images_by_review on images (review_at) where review_at is not null;

-- Turns away the requests of an erased account that are still under way.
create table erased_authors (
    id_digest text primary key,
    erased_at timestamptz not null default now()
);

-- V5__deleted_posts_by_author.sql

-- With posts_by_author, finds all of an account's rows for its erasure. On its own, so that reads go on meanwhile.
create index deleted_posts_by_author on posts (author_id) where deleted_at is not null;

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
    (1, '1', 'id workers', 'SQL', 'V1__id_workers.sql', 361682005, 'tideline', '2026-12-26 08:58:34.860715', 12, true),
    (2, '2', 'outbox', 'SQL', 'V2__outbox.sql', -160594420, 'tideline', '2026-12-26 08:58:34.919191', 20, true),
    (3, '3', 'posts', 'SQL', 'V3__posts.sql', -1206820977, 'tideline', '2026-12-26 08:58:34.966445', 11, true),
    (4, '4', 'kinds edits images', 'SQL', 'V4__kinds_edits_images.sql', -498960387, 'tideline', '2026-12-26 08:58:34.997831', 24, true),
    (5, '5', 'deleted posts by author', 'SQL', 'V5__deleted_posts_by_author.sql', -1120472659, 'tideline', '2026-12-26 08:58:35.053383', 7, true);

delete from id_workers where worker in (0, 1);
insert into id_workers (worker, holder, leased_until, granted_until_millis)
overriding system value values
    (0, '37d37a4a-0331-49f0-a7df-00572c92fbaa', now() + '00:00:28.933773', 1798275580085),
    (1, '0dec7683-5476-4f42-a8e3-a64247ef826c', now() + '00:00:19.863497', 1798275571005);

insert into outbox (id, topic, key, payload, due_at, traceparent)
overriding system value values
    (23, 'tideline.posts', '2248027513437552640', '{"type":"post_released","post_id":"2248027534513930240","author_id":"2248027513437552640"}', now() + '23:59:39.364322', '00-a47003a47e3fe04c27e7218d7ea4e51f-a150d430c4c2dff8-02'),
    (29, 'tideline.posts', '2248027512867127296', '{"type":"post_published","post_id":"2248027618752331776","author_id":"2248027512867127296"}', now() + '-00:00:00.552397', '00-6e8f552180f95d6d2fddcccf7e87dc2c-c1e5ce3701620910-02'),
    (30, 'tideline.posts', '2248027619293396992', '{"type":"post_published","post_id":"2248027619658301440","author_id":"2248027619293396992"}', now() + '-00:00:00.33583', '00-58837f89b6317c13a0164570c54ab15b-43be09a224415e50-02');

insert into posts (id, author_id, text, link, created_at, visible_at, deleted_at, kind, details, edited_at, image_name, image_content_type, image_width, image_height, image_alt)
overriding system value values
    (2248027517568942080, 2248027513718571008, 'Ines has blocked me, so she never sees this', NULL, '2026-12-26 08:58:46.52+00', '2026-12-26 08:58:46.52+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027520924385280, 2248027512867127296, E'It''s "low" tide \\ 潮 👩‍👩‍👧
	café; -- $1 ?', 'https://example.org/tides?port=Å', '2026-12-26 08:58:47.32+00', '2026-12-26 08:58:47.32+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027521662582784, 2248027513148145664, 'The lamp is lit', NULL, '2026-12-26 08:58:47.496+00', '2026-12-26 08:58:47.496+00', NULL, 'original', '{}', '2026-12-26 08:58:47.605196+00', NULL, NULL, NULL, NULL, NULL),
    (2248027522312699904, 2248027513148145664, 'Ines hides this', NULL, '2026-12-26 08:58:47.651+00', '2026-12-26 08:58:47.651+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027522820210688, 2248027513148145664, NULL, NULL, '2026-12-26 08:58:47.772+00', '2026-12-26 08:58:47.772+00', NULL, 'repost', '{"original":{"id":"2248027520924385280","author":"2248027512867127296"}}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027523990421504, 2248027512493834240, 'About time', NULL, '2026-12-26 08:58:48.051+00', '2026-12-26 08:58:48.051+00', NULL, 'repost', '{"original":{"id":"2248027521662582784","author":"2248027513148145664"}}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027524468572160, 2248027513148145664, NULL, NULL, '2026-12-26 08:58:48.165+00', '2026-12-26 08:58:48.165+00', now() + '-00:00:22.875219', 'repost', '{"original":{"id":"2248027521662582784","author":"2248027513148145664"}}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027524967694336, 2248027513718571008, NULL, NULL, '2026-12-26 08:58:48.284+00', '2026-12-26 08:58:48.284+00', NULL, 'repost', '{"original":{"id":"2248027521662582784","author":"2248027513148145664"}}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027525823332352, 2248027512867127296, NULL, NULL, '2026-12-26 08:58:48.488+00', '2026-12-26 08:58:48.488+00', now() + '-00:00:22.443707', 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027526372786176, 2248027512493834240, 'This outlives its original', NULL, '2026-12-26 08:58:48.619+00', '2026-12-26 08:58:48.619+00', NULL, 'repost', '{"original":{"id":"2248027525823332352","author":"2248027512867127296"}}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027526813188096, 2248027513148145664, NULL, NULL, '2026-12-26 08:58:48.724+00', '2026-12-26 08:58:48.724+00', NULL, 'repost', '{"original":{"id":"2248027525823332352","author":"2248027512867127296"}}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027531229790208, 2248027512867127296, NULL, NULL, '2026-12-26 08:58:49.777+00', '2026-12-26 08:58:49.777+00', NULL, 'original', '{}', NULL, 'c373ac147e4949b28f25cbd2ce8295ab.png', 'image/png', 4, 3, 'A red buoy'),
    (2248027533461159936, 2248027513437552640, 'Gull number 1', NULL, '2026-12-26 08:58:50.309+00', '2026-12-26 08:58:50.309+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027533666680832, 2248027513437552640, 'Gull number 2', NULL, '2026-12-26 08:58:50.358+00', '2026-12-26 08:58:50.358+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027533851230208, 2248027513437552640, 'Gull number 3', NULL, '2026-12-26 08:58:50.402+00', '2026-12-26 08:58:50.402+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027534060945408, 2248027513437552640, 'Gull number 4', NULL, '2026-12-26 08:58:50.452+00', '2026-12-26 08:58:50.452+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027534258077696, 2248027513437552640, 'Gull number 5', NULL, '2026-12-26 08:58:50.499+00', '2026-12-26 08:58:50.499+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027534400684032, 2248027513437552640, 'Gull number 6', NULL, '2026-12-26 08:58:50.533+00', '2026-12-26 08:58:50.533+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027534513930240, 2248027513437552640, 'One gull too many', NULL, '2026-12-26 08:58:50.56+00', now() + '23:59:39.31451', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027581104263168, 2248027514100252672, 'First', NULL, '2026-12-26 08:59:01.668+00', '2026-12-26 08:59:01.668+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027582366748672, 2248027514100252672, 'Held back, and then released', NULL, '2026-12-26 08:59:01.969+00', '2026-12-26 08:59:05.969+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027618752331776, 2248027512867127296, 'Written while Kafka was away', NULL, '2026-12-26 08:59:10.644+00', '2026-12-26 08:59:10.644+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL),
    (2248027619658301440, 2248027619293396992, 'Goodbye from vic', NULL, '2026-12-26 08:59:10.86+00', '2026-12-26 08:59:10.86+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL);

insert into idempotency_keys (user_id, key, body_digest, post_id, created_at, made_post)
overriding system value values
    (2248027512493834240, 'orphan', '7cd87d2118e559c35bbc59d9ef802afc', 2248027526372786176, now() + '-00:00:22.698658', true),
    (2248027512493834240, 'quote', 'dbe6688cfe93883765eed670a5702187', 2248027523990421504, now() + '-00:00:23.260148', true),
    (2248027512867127296, 'buoy', 'b658f9bcb2874cf8508bb5157c2335b2', 2248027531229790208, now() + '-00:00:21.536552', true),
    (2248027512867127296, 'first', '900baafd28eb0047219df9b7d13b7400', 2248027520924385280, now() + '-00:00:23.994076', true),
    (2248027512867127296, 'regret', '2c7858512bd792beba0d006316143e71', 2248027525823332352, now() + '-00:00:22.82721', true),
    (2248027513148145664, 'lamp', '906a0b5ca269395ef56669753a36f8d8', 2248027521662582784, now() + '-00:00:23.814721', true),
    (2248027513148145664, 'repost', '218067666bbf0922159f2ec443876d9f', 2248027522820210688, now() + '-00:00:23.539794', true),
    (2248027513148145664, 'repost again', '218067666bbf0922159f2ec443876d9f', 2248027522820210688, now() + '-00:00:23.447653', false);

insert into plain_reposts (author_id, original_id, post_id)
overriding system value values
    (2248027513148145664, 2248027520924385280, 2248027522820210688),
    (2248027513148145664, 2248027525823332352, 2248027526813188096),
    (2248027513718571008, 2248027521662582784, 2248027524967694336);

insert into uploads (key, owner_id, content_type, bytes, width, height, writable_until, remove_at)
overriding system value values
    ('3e8a2df5319242afbf5a5764411cb0c0', 2248027512867127296, 'image/png', 6, 4, 3, now() + '01:14:37.620337', now() + '7 days 01:14:37.620337'),
    ('66f58d5a2c36431e92a946c4d2a45f66', 2248027512867127296, 'image/png', 13, 4, 3, now() + '01:14:38.451338', now() + '7 days 01:14:38.451338'),
    ('9ed87b572e964d3c81f432496e291209', 2248027512493834240, 'image/png', 100, 4, 3, now() + '01:14:38.854216', now() + '7 days 01:14:38.854216'),
    ('fde5bf0e3ba64ce6b1e656ed366a7c96', 2248027512867127296, 'image/png', 13, 4, 3, now() + '01:14:38.722225', now() + '7 days 01:14:38.722225');

insert into images (name, owner_id, is_copied, review_at)
overriding system value values
    ('c373ac147e4949b28f25cbd2ce8295ab.png', 2248027512867127296, true, NULL),
    ('e9aa1306f37a4e07b959b0a3786d9e4e.png', 2248027512867127296, true, now() + '00:09:38.756617');

insert into erased_authors (id_digest, erased_at)
overriding system value values
    ('76df818f6552de195306feb33990130f', now() + '-00:00:04.562352');

select setval('outbox_id_seq', 30);
