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

-- V6__data_external_ids_imports.sql

alter table posts
    -- The app's own JSON. It is text, because jsonb would respell its numbers and reorder its keys.
    add column data          text,
    -- It stays when the post is deleted, so that an import which is run again does not bring the post back.
    add column external_id   text collate "C",
    -- The pictures that follow the one in image_*, as a JSON list. That one is always an upload: if the first picture
    -- is hosted elsewhere, all are here.
    add column more_images   text,
    -- What an imported repost called an original that was nowhere.
    add column lost_original text,
    -- True until the post is released, soon after visible_at. Until then it is in no list that others read.
    add column is_held       boolean not null default false;

-- The watermark stays below the oldest new post whose event is still here, and counts a released one as held back.
-- Postgres fills the columns, whoever adds the row.
alter table outbox
    add column new_post bigint generated always as (
        case when starts_with(payload, '{"type":"post_published"') or starts_with(payload, '{"type":"post_held_back"')
             then cast(cast(payload as json) ->> 'post_id' as bigint) end) stored,
    add column released_post bigint generated always as (
        case when starts_with(payload, '{"type":"post_released"')
             then cast(cast(payload as json) ->> 'post_id' as bigint) end) stored;

create index outbox_by_new_post on outbox (new_post) where new_post is not null;
create index outbox_by_released_post on outbox (key, released_post) where released_post is not null;

-- Imports hold these worker numbers for good. A process that has one takes another when it next renews its lease.
update id_workers set holder = null, leased_until = 'infinity' where worker >= 960;

-- For each time that imported posts have, the first ID of that time and the last that one of them was given. It outlasts
-- the posts, because feeds, reposts and caches may go on naming an ID.
create table imported_ids (
    first_id bigint primary key,
    last_id  bigint not null
);

-- V7__post_indexes.sql

-- In a migration of its own, so that reads go on while the table is scanned.
create unique index posts_by_external_id on posts (external_id) where external_id is not null;

update posts set is_held = true where visible_at > now() and deleted_at is null;

-- Answers every feed query without a visit to the table, and without passing over what is held back.
create index shown_posts on posts (author_id, id) where deleted_at is null and not is_held;

-- What is held back now, for the watermark and for its release; and what ever was, for its author's own pages.
create index held_posts_by_author on posts (author_id, id) where deleted_at is null and is_held;
create index held_posts_by_release on posts (visible_at) where deleted_at is null and is_held;
create index ever_held_posts on posts (author_id, id) where deleted_at is null and visible_at > created_at;

-- V8__image_usage_and_reviews.sql

-- The bytes that each user has added to the image store on the last day, by UTC, on which she added any.
create table image_usage (
    owner_id bigint primary key,
    day      date   not null,
    bytes    bigint not null
);

-- An image that no post has is an avatar, and is now reviewed every 30 days.
update images set review_at = now() + random() * interval '30 days'
where review_at is null and not exists (select from posts where image_name = images.name)
  and not exists (select from posts, json_array_elements(cast(more_images as json)) as picture
                  where picture ->> 'name' = images.name);

-- V9__repost_counts.sql

-- A post's plain reposts are its count here plus its changes. A repost only adds a change, so that the reposts of a
-- popular post wait for no row. The changes are folded into the counts in the background.
create table repost_counts (
    original_id bigint primary key,
    reposts     bigint not null
);

create index spent_repost_counts on repost_counts (original_id) where reposts = 0;

create table repost_changes (
    original_id bigint  not null,
    change      integer not null
);

create index repost_changes_by_original on repost_changes (original_id);

-- The original of a plain repost that is not deleted. Null for any other post.
create function plainly_reposted(post posts) returns bigint language sql immutable as $$
    select case when post.kind = 'repost' and post.text is null and post.deleted_at is null
                then cast(cast(post.details as json) -> 'original' ->> 'id' as bigint) end
$$;

-- Postgres notes the changes, whichever release, import or erasure makes them.
create function note_repost_change() returns trigger language plpgsql as $$
begin
    insert into repost_changes (original_id, change)
    select * from (values (plainly_reposted(old), -1), (plainly_reposted(new), 1)) as changes (original_id, change)
    where original_id is not null;
    return null;
end
$$;

create trigger repost_added after insert on posts
    for each row when (new.kind = 'repost') execute function note_repost_change();
create trigger repost_deleted after update of deleted_at or delete on posts
    for each row when (old.kind = 'repost') execute function note_repost_change();

insert into repost_counts (original_id, reposts)
select plainly_reposted(posts), count(*) from posts where kind = 'repost' and plainly_reposted(posts) is not null group by 1;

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
    (1, '1', 'id workers', 'SQL', 'V1__id_workers.sql', 361682005, 'tideline', '2026-12-31 11:54:09.320847', 24, true),
    (2, '2', 'outbox', 'SQL', 'V2__outbox.sql', -160594420, 'tideline', '2026-12-31 11:54:09.394064', 21, true),
    (3, '3', 'posts', 'SQL', 'V3__posts.sql', -1206820977, 'tideline', '2026-12-31 11:54:09.449409', 22, true),
    (4, '4', 'kinds edits images', 'SQL', 'V4__kinds_edits_images.sql', -498960387, 'tideline', '2026-12-31 11:54:09.516641', 31, true),
    (5, '5', 'deleted posts by author', 'SQL', 'V5__deleted_posts_by_author.sql', -1120472659, 'tideline', '2026-12-31 11:54:09.585695', 19, true),
    (6, '6', 'data external ids imports', 'SQL', 'V6__data_external_ids_imports.sql', 124794129, 'tideline', '2026-12-31 11:54:09.634626', 30, true),
    (7, '7', 'post indexes', 'SQL', 'V7__post_indexes.sql', -105855290, 'tideline', '2026-12-31 11:54:09.684858', 11, true),
    (8, '8', 'image usage and reviews', 'SQL', 'V8__image_usage_and_reviews.sql', -494250302, 'tideline', '2026-12-31 11:54:09.714702', 13, true),
    (9, '9', 'repost counts', 'SQL', 'V9__repost_counts.sql', 582352883, 'tideline', '2026-12-31 11:54:09.75436', 31, true);

delete from id_workers where worker in (0, 1);
insert into id_workers (worker, holder, leased_until, granted_until_millis)
overriding system value values
    (0, '8953aa58-0fdd-3baa-b15a-b7f31b6d93dc', now() + '00:00:19.865336', 1798718104917),
    (1, '86e33183-e403-3845-b1e1-a6eaf43a61f1', now() + '00:00:20.443224', 1798718105490);

insert into outbox (id, topic, key, payload, due_at, traceparent)
overriding system value values
    (62, 'tideline.posts', '2249883634238488576', '{"type":"post_published","post_id":"2249883739985281024","author_id":"2249883634238488576"}', now() + '-00:00:00.700857', '00-42a94494bdbdd9fe3f2f2f708dfb5549-480810bf287af361-02'),
    (63, 'tideline.events', '2249883739985281024', '{"specversion":"1.0","id":"bb6600cd-e238-4c49-9a16-752bbaca7450","source":"/tideline","type":"post.created","time":"2026-12-31T11:54:44.432Z","datacontenttype":"application/json","data":{"post_id":"2249883739985281024","author_id":"2249883634238488576","kind":"original","external_id":null,"original_id":null}}', now() + '-00:00:00.700857', '00-42a94494bdbdd9fe3f2f2f708dfb5549-480810bf287af361-02'),
    (64, 'tideline.posts', '2249883740438265856', '{"type":"post_published","post_id":"2249883740811558912","author_id":"2249883740438265856"}', now() + '-00:00:00.503407', '00-964aedc31b5f099f8d9d13c4e82c1f97-13e273ec7fec9211-02'),
    (65, 'tideline.events', '2249883740811558912', '{"specversion":"1.0","id":"78f42bae-1b31-4559-a66a-a44abe453a04","source":"/tideline","type":"post.created","time":"2026-12-31T11:54:44.629Z","datacontenttype":"application/json","data":{"post_id":"2249883740811558912","author_id":"2249883740438265856","kind":"original","external_id":null,"original_id":null}}', now() + '-00:00:00.503407', '00-964aedc31b5f099f8d9d13c4e82c1f97-13e273ec7fec9211-02'),
    (66, 'tideline.posts', '2249883634519506944', '{"type":"post_published","post_id":"2249883741151297536","author_id":"2249883634519506944"}', now() + '-00:00:00.42267', '00-15d76c5cae7e07c05e8ffea70af9b299-ae4b98764157bfdf-02'),
    (67, 'tideline.events', '2249883741151297536', '{"specversion":"1.0","id":"a9c57919-2aec-4f0c-bfdb-366f09010e32","source":"/tideline","type":"post.created","time":"2026-12-31T11:54:44.709Z","datacontenttype":"application/json","data":{"post_id":"2249883741151297536","author_id":"2249883634519506944","kind":"original","external_id":null,"original_id":null}}', now() + '-00:00:00.42267', '00-15d76c5cae7e07c05e8ffea70af9b299-ae4b98764157bfdf-02'),
    (68, 'tideline.invalidations', '2249883635681329152', '{"type":"reposts_changed","originals":["2249883741151297536"],"reposters":["2249883635681329152"]}', now() + '-00:00:00.370068', '00-fa37d51a157dc75e15d37b55d8344311-2bc2cdbc34a62d34-02'),
    (69, 'tideline.posts', '2249883635681329152', '{"type":"post_published","post_id":"2249883741369401344","author_id":"2249883635681329152"}', now() + '-00:00:00.370068', '00-fa37d51a157dc75e15d37b55d8344311-2bc2cdbc34a62d34-02'),
    (70, 'tideline.events', '2249883741369401344', '{"specversion":"1.0","id":"594e1382-9453-42a7-84a7-25c5cfdf48d1","source":"/tideline","type":"post.created","time":"2026-12-31T11:54:44.763Z","datacontenttype":"application/json","data":{"post_id":"2249883741369401344","author_id":"2249883635681329152","kind":"repost","external_id":null,"original_id":"2249883741151297536"}}', now() + '-00:00:00.370068', '00-fa37d51a157dc75e15d37b55d8344311-2bc2cdbc34a62d34-02');

insert into posts (id, author_id, text, link, created_at, visible_at, deleted_at, kind, details, edited_at, image_name, image_content_type, image_width, image_height, image_alt, data, external_id, more_images, lost_original, is_held)
overriding system value values
    (350392672800001, 2249883634238488576, NULL, NULL, '2009-05-01 09:00:00+00', '2009-05-01 09:00:00+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, '{"fare":1.10}', '1', '[{"name":"https://old.example/1.png","content_type":"application/octet-stream","width":null,"height":null,"alt":null,"hosted":true},{"name":"https://old.example/2.png","content_type":"application/octet-stream","width":null,"height":null,"alt":"Two","hosted":true}]', NULL, false),
    (1367425312362332160, 2249883634238488576, 'Long gone', NULL, '2020-05-01 09:00:00+00', '2020-05-01 09:00:00+00', NULL, 'repost', '{"original":{"id":"0","author":"0"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2', NULL, '0', false),
    (2249883640055988224, 2249883635127681024, 'Ines has blocked me, so she never sees this', NULL, '2026-12-31 11:54:20.606+00', '2026-12-31 11:54:20.606+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883642731954176, 2249883641347833856, 'Only for my followers', NULL, '2026-12-31 11:54:21.244+00', '2026-12-31 11:54:21.244+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883645529554944, 2249883634238488576, E'It''s "low" tide \\ 潮 👩‍👩‍👧
	café; -- $1 ?', 'https://example.org/tides?port=Å', '2026-12-31 11:54:21.911+00', '2026-12-31 11:54:21.911+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883646125146112, 2249883634519506944, 'The lamp is lit', NULL, '2026-12-31 11:54:22.053+00', '2026-12-31 11:54:22.053+00', NULL, 'original', '{}', '2026-12-31 11:54:22.148837+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883647043698688, 2249883634519506944, 'Ines hides this', NULL, '2026-12-31 11:54:22.272+00', '2026-12-31 11:54:22.272+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883647844810752, 2249883634519506944, NULL, NULL, '2026-12-31 11:54:22.463+00', '2026-12-31 11:54:22.463+00', NULL, 'repost', '{"original":{"id":"2249883645529554944","author":"2249883634238488576"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883648826277888, 2249883633999413248, 'About time', NULL, '2026-12-31 11:54:22.697+00', '2026-12-31 11:54:22.697+00', NULL, 'repost', '{"original":{"id":"2249883646125146112","author":"2249883634519506944"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883649157627904, 2249883634519506944, NULL, NULL, '2026-12-31 11:54:22.776+00', '2026-12-31 11:54:22.776+00', now() + '-00:00:22.242909', 'repost', '{"original":{"id":"2249883646125146112","author":"2249883634519506944"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883649635778560, 2249883635127681024, NULL, NULL, '2026-12-31 11:54:22.89+00', '2026-12-31 11:54:22.89+00', NULL, 'repost', '{"original":{"id":"2249883646125146112","author":"2249883634519506944"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883650323644416, 2249883634238488576, NULL, NULL, '2026-12-31 11:54:23.054+00', '2026-12-31 11:54:23.054+00', now() + '-00:00:21.970442', 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883650508193792, 2249883633999413248, 'This outlives its original', NULL, '2026-12-31 11:54:23.098+00', '2026-12-31 11:54:23.098+00', NULL, 'repost', '{"original":{"id":"2249883650323644416","author":"2249883634238488576"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883650860515328, 2249883634519506944, NULL, NULL, '2026-12-31 11:54:23.182+00', '2026-12-31 11:54:23.182+00', NULL, 'repost', '{"original":{"id":"2249883650323644416","author":"2249883634238488576"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883654106906624, 2249883634238488576, NULL, NULL, '2026-12-31 11:54:23.956+00', '2026-12-31 11:54:23.956+00', NULL, 'original', '{}', NULL, '0239ef7a208f45fb9ca80d5ea6a48d4d.png', 'image/png', 4, 3, 'A red buoy', NULL, NULL, NULL, NULL, false),
    (2249883656388608000, 2249883634800525312, 'Gull number 1', NULL, '2026-12-31 11:54:24.5+00', '2026-12-31 11:54:24.5+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883656501854208, 2249883634800525312, 'Gull number 2', NULL, '2026-12-31 11:54:24.527+00', '2026-12-31 11:54:24.527+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883656657043456, 2249883634800525312, 'Gull number 3', NULL, '2026-12-31 11:54:24.564+00', '2026-12-31 11:54:24.564+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883656795455488, 2249883634800525312, 'Gull number 4', NULL, '2026-12-31 11:54:24.597+00', '2026-12-31 11:54:24.597+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883656933867520, 2249883634800525312, 'Gull number 5', NULL, '2026-12-31 11:54:24.63+00', '2026-12-31 11:54:24.63+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883657135194112, 2249883634800525312, 'Gull number 6', NULL, '2026-12-31 11:54:24.678+00', '2026-12-31 11:54:24.678+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883657281994752, 2249883634800525312, 'One gull too many', NULL, '2026-12-31 11:54:24.713+00', now() + '23:59:39.504743', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true),
    (2249883705503911936, 2249883635681329152, 'First', NULL, '2026-12-31 11:54:36.21+00', '2026-12-31 11:54:36.21+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883706338578432, 2249883635681329152, 'Held back, and then released', NULL, '2026-12-31 11:54:36.409+00', '2026-12-31 11:54:40.409+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883739985281024, 2249883634238488576, 'Written while Kafka was away', NULL, '2026-12-31 11:54:44.431+00', '2026-12-31 11:54:44.431+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883740811558912, 2249883740438265856, 'Goodbye from vic', NULL, '2026-12-31 11:54:44.628+00', '2026-12-31 11:54:44.628+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883741151297536, 2249883634519506944, 'Reposted at the last moment', NULL, '2026-12-31 11:54:44.709+00', '2026-12-31 11:54:44.709+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249883741369401344, 2249883635681329152, NULL, NULL, '2026-12-31 11:54:44.761+00', '2026-12-31 11:54:44.761+00', NULL, 'repost', '{"original":{"id":"2249883741151297536","author":"2249883634519506944"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);

insert into idempotency_keys (user_id, key, body_digest, post_id, created_at, made_post)
overriding system value values
    (2249883633999413248, 'orphan', 'ed105b9afa754e1325f1cdb8f8fa633c', 2249883650508193792, now() + '-00:00:22.191766', true),
    (2249883633999413248, 'quote', '17f2e2726161287a65c74c51b3b5e0b9', 2249883648826277888, now() + '-00:00:22.592638', true),
    (2249883634238488576, 'buoy', 'd9647e10fbf6f20ec2af3e6f25adb5cc', 2249883654106906624, now() + '-00:00:21.334287', true),
    (2249883634238488576, 'first', '900baafd28eb0047219df9b7d13b7400', 2249883645529554944, now() + '-00:00:23.37893', true),
    (2249883634238488576, 'regret', '2c7858512bd792beba0d006316143e71', 2249883650323644416, now() + '-00:00:22.234401', true),
    (2249883634519506944, 'lamp', '906a0b5ca269395ef56669753a36f8d8', 2249883646125146112, now() + '-00:00:23.236489', true),
    (2249883634519506944, 'repost', 'd10ef26bf222fe14c8ca741891fb8f9e', 2249883647844810752, now() + '-00:00:22.828662', true),
    (2249883634519506944, 'repost again', 'd10ef26bf222fe14c8ca741891fb8f9e', 2249883647844810752, now() + '-00:00:22.702289', false);

insert into plain_reposts (author_id, original_id, post_id)
overriding system value values
    (2249883634519506944, 2249883645529554944, 2249883647844810752),
    (2249883634519506944, 2249883650323644416, 2249883650860515328),
    (2249883635127681024, 2249883646125146112, 2249883649635778560),
    (2249883635681329152, 2249883741151297536, 2249883741369401344);

insert into uploads (key, owner_id, content_type, bytes, width, height, writable_until, remove_at)
overriding system value values
    ('50f8e227043248019b18a0e9d70db8c6', 2249883634238488576, 'image/png', 21, 4, 3, now() + '01:14:38.864534', now() + '7 days 01:14:38.864534'),
    ('6fddc9d5e6344366a4e29487d98c0651', 2249883634238488576, 'image/png', 14, 4, 3, now() + '01:14:37.962913', now() + '7 days 01:14:37.962913'),
    ('7434752eb6ac4354a070b1fcfbd8e268', 2249883633999413248, 'image/png', 108, 4, 3, now() + '01:14:38.996857', now() + '7 days 01:14:38.996857'),
    ('97452005db8c40789ba9dcd87c301fea', 2249883634238488576, 'image/png', 21, 4, 3, now() + '01:14:38.557584', now() + '7 days 01:14:38.557584');

insert into images (name, owner_id, is_copied, review_at)
overriding system value values
    ('0239ef7a208f45fb9ca80d5ea6a48d4d.png', 2249883634238488576, true, NULL),
    ('a3813ac65a234bc39c0c3f9b600bda74.png', 2249883634238488576, true, now() + '00:09:38.857809');

insert into erased_authors (id_digest, erased_at)
overriding system value values
    ('2c576f5a3bce17cf7dbf572eaf17f10a', now() + '-00:00:03.212466');

insert into imported_ids (first_id, last_id)
overriding system value values
    (350392672800001, 350392672800001),
    (1367425312362332160, 1367425312362332160);

insert into image_usage (owner_id, day, bytes)
overriding system value values
    (2249883633999413248, '2026-12-31', 108),
    (2249883634238488576, '2026-12-31', 112);

insert into repost_counts (original_id, reposts)
overriding system value values
    (2249883645529554944, 1),
    (2249883646125146112, 1),
    (2249883650323644416, 1);

insert into repost_changes (original_id, change)
overriding system value values
    (2249883741151297536, 1);

reset session_replication_role;

select setval('outbox_id_seq', 70);
