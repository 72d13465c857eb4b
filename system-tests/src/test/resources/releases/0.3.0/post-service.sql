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
    (1, '1', 'id workers', 'SQL', 'V1__id_workers.sql', 361682005, 'tideline', '2026-12-31 16:05:29.764857', 21, true),
    (2, '2', 'outbox', 'SQL', 'V2__outbox.sql', -160594420, 'tideline', '2026-12-31 16:05:29.85685', 25, true),
    (3, '3', 'posts', 'SQL', 'V3__posts.sql', -1206820977, 'tideline', '2026-12-31 16:05:29.919738', 34, true),
    (4, '4', 'kinds edits images', 'SQL', 'V4__kinds_edits_images.sql', -498960387, 'tideline', '2026-12-31 16:05:29.990188', 36, true),
    (5, '5', 'deleted posts by author', 'SQL', 'V5__deleted_posts_by_author.sql', -1120472659, 'tideline', '2026-12-31 16:05:30.14166', 19, true),
    (6, '6', 'data external ids imports', 'SQL', 'V6__data_external_ids_imports.sql', 124794129, 'tideline', '2026-12-31 16:05:30.188603', 32, true),
    (7, '7', 'post indexes', 'SQL', 'V7__post_indexes.sql', -105855290, 'tideline', '2026-12-31 16:05:30.253056', 23, true),
    (8, '8', 'image usage and reviews', 'SQL', 'V8__image_usage_and_reviews.sql', -494250302, 'tideline', '2026-12-31 16:05:30.294798', 10, true),
    (9, '9', 'repost counts', 'SQL', 'V9__repost_counts.sql', 582352883, 'tideline', '2026-12-31 16:05:30.327585', 24, true);

delete from id_workers where worker in (0, 1);
insert into id_workers (worker, holder, leased_until, granted_until_millis)
overriding system value values
    (0, '2d49a467-5452-3629-9acb-1cdfca579546', now() + '00:00:26.168903', 1798733185328),
    (1, '7bd666ae-57ea-30cf-b2c5-fda3638c2d76', now() + '00:00:22.14989', 1798733181307);

insert into outbox (id, topic, key, payload, due_at, traceparent)
overriding system value values
    (62, 'tideline.posts', '2249946886498680832', '{"type":"post_published","post_id":"2249946966102376448","author_id":"2249946886498680832"}', now() + '-00:00:00.499791', '00-27a6d4e19dbb2bea55f141a1cdc5c3eb-d932821506340f0f-02'),
    (63, 'tideline.events', '2249946966102376448', '{"specversion":"1.0","id":"6ea0df73-6ba3-4562-94b5-3088e4885a36","source":"/tideline","type":"post.created","time":"2026-12-31T16:05:58.712Z","datacontenttype":"application/json","data":{"post_id":"2249946966102376448","author_id":"2249946886498680832","kind":"original","external_id":null,"original_id":null}}', now() + '-00:00:00.499791', '00-27a6d4e19dbb2bea55f141a1cdc5c3eb-d932821506340f0f-02'),
    (64, 'tideline.posts', '2249946966509223936', '{"type":"post_published","post_id":"2249946966798630912","author_id":"2249946966509223936"}', now() + '-00:00:00.333761', '00-76836209c37c6ec34325ae05a2d2c781-c70f5865716a61b8-02'),
    (65, 'tideline.events', '2249946966798630912', '{"specversion":"1.0","id":"6b22684f-5c16-4d8c-a62f-376d4a20aaa4","source":"/tideline","type":"post.created","time":"2026-12-31T16:05:58.878Z","datacontenttype":"application/json","data":{"post_id":"2249946966798630912","author_id":"2249946966509223936","kind":"original","external_id":null,"original_id":null}}', now() + '-00:00:00.333761', '00-76836209c37c6ec34325ae05a2d2c781-c70f5865716a61b8-02'),
    (66, 'tideline.posts', '2249946886695813120', '{"type":"post_published","post_id":"2249946967033511936","author_id":"2249946886695813120"}', now() + '-00:00:00.277659', '00-e3a3e5c1393d0be0166b44b3ea6bdf1f-979685eeca35b15a-02'),
    (67, 'tideline.events', '2249946967033511936', '{"specversion":"1.0","id":"725158a4-b9ca-4060-b616-b539caaa6cdc","source":"/tideline","type":"post.created","time":"2026-12-31T16:05:58.934Z","datacontenttype":"application/json","data":{"post_id":"2249946967033511936","author_id":"2249946886695813120","kind":"original","external_id":null,"original_id":null}}', now() + '-00:00:00.277659', '00-e3a3e5c1393d0be0166b44b3ea6bdf1f-979685eeca35b15a-02'),
    (68, 'tideline.invalidations', '2249946887404650496', '{"type":"reposts_changed","originals":["2249946967033511936"],"reposters":["2249946887404650496"]}', now() + '-00:00:00.240855', '00-fa5df6c07d136f3ea6e805904d047e96-4412f1a0d9f57106-02'),
    (69, 'tideline.posts', '2249946887404650496', '{"type":"post_published","post_id":"2249946967184506880","author_id":"2249946887404650496"}', now() + '-00:00:00.240855', '00-fa5df6c07d136f3ea6e805904d047e96-4412f1a0d9f57106-02'),
    (70, 'tideline.events', '2249946967184506880', '{"specversion":"1.0","id":"6fb5f4ae-626a-4ac4-8122-e7bf59ee9f15","source":"/tideline","type":"post.created","time":"2026-12-31T16:05:58.972Z","datacontenttype":"application/json","data":{"post_id":"2249946967184506880","author_id":"2249946887404650496","kind":"repost","external_id":null,"original_id":"2249946967033511936"}}', now() + '-00:00:00.240855', '00-fa5df6c07d136f3ea6e805904d047e96-4412f1a0d9f57106-02');

insert into posts (id, author_id, text, link, created_at, visible_at, deleted_at, kind, details, edited_at, image_name, image_content_type, image_width, image_height, image_alt, data, external_id, more_images, lost_original, is_held)
overriding system value values
    (350392672800001, 2249946886498680832, NULL, NULL, '2009-05-01 09:00:00+00', '2009-05-01 09:00:00+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, '{"fare":1.10}', '1', '[{"name":"https://old.example/1.png","content_type":"application/octet-stream","width":null,"height":null,"alt":null,"hosted":true},{"name":"https://old.example/2.png","content_type":"application/octet-stream","width":null,"height":null,"alt":"Two","hosted":true}]', NULL, false),
    (1367425312362332160, 2249946886498680832, 'Long gone', NULL, '2020-05-01 09:00:00+00', '2020-05-01 09:00:00+00', NULL, 'repost', '{"original":{"id":"0","author":"0"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2', NULL, '0', false),
    (2249946890290331648, 2249946887169769472, 'Ines has blocked me, so she never sees this', NULL, '2026-12-31 16:05:40.637+00', '2026-12-31 16:05:40.637+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946892332957696, 2249946891389239296, 'Only for my followers', NULL, '2026-12-31 16:05:41.124+00', '2026-12-31 16:05:41.124+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946894765654016, 2249946886498680832, E'It''s "low" tide \\ 潮 👩‍👩‍👧
	café; -- $1 ?', 'https://example.org/tides?port=Å', '2026-12-31 16:05:41.704+00', '2026-12-31 16:05:41.704+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946895210250240, 2249946886695813120, 'The lamp is lit', NULL, '2026-12-31 16:05:41.81+00', '2026-12-31 16:05:41.81+00', NULL, 'original', '{}', '2026-12-31 16:05:41.905877+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946896086859776, 2249946886695813120, 'Ines hides this', NULL, '2026-12-31 16:05:42.019+00', '2026-12-31 16:05:42.019+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946896506290176, 2249946886695813120, NULL, NULL, '2026-12-31 16:05:42.119+00', '2026-12-31 16:05:42.119+00', NULL, 'repost', '{"original":{"id":"2249946894765654016","author":"2249946886498680832"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946897332568064, 2249946886267994112, 'About time', NULL, '2026-12-31 16:05:42.316+00', '2026-12-31 16:05:42.316+00', NULL, 'repost', '{"original":{"id":"2249946895210250240","author":"2249946886695813120"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946897638752256, 2249946886695813120, NULL, NULL, '2026-12-31 16:05:42.389+00', '2026-12-31 16:05:42.389+00', now() + '-00:00:16.725004', 'repost', '{"original":{"id":"2249946895210250240","author":"2249946886695813120"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946897961713664, 2249946887169769472, NULL, NULL, '2026-12-31 16:05:42.466+00', '2026-12-31 16:05:42.466+00', NULL, 'repost', '{"original":{"id":"2249946895210250240","author":"2249946886695813120"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946898490195968, 2249946886498680832, NULL, NULL, '2026-12-31 16:05:42.592+00', '2026-12-31 16:05:42.592+00', now() + '-00:00:16.481893', 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946898767020032, 2249946886267994112, 'This outlives its original', NULL, '2026-12-31 16:05:42.658+00', '2026-12-31 16:05:42.658+00', NULL, 'repost', '{"original":{"id":"2249946898490195968","author":"2249946886498680832"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946899077398528, 2249946886695813120, NULL, NULL, '2026-12-31 16:05:42.732+00', '2026-12-31 16:05:42.732+00', NULL, 'repost', '{"original":{"id":"2249946898490195968","author":"2249946886498680832"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946902638362624, 2249946886498680832, NULL, NULL, '2026-12-31 16:05:43.581+00', '2026-12-31 16:05:43.581+00', NULL, 'original', '{}', NULL, 'f5d3ca60ac0a4c9281e41bc0945b108d.png', 'image/png', 4, 3, 'A red buoy', NULL, NULL, NULL, NULL, false),
    (2249946904550965248, 2249946886897139712, 'Gull number 1', NULL, '2026-12-31 16:05:44.037+00', '2026-12-31 16:05:44.037+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946904630657024, 2249946886897139712, 'Gull number 2', NULL, '2026-12-31 16:05:44.056+00', '2026-12-31 16:05:44.056+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946904752291840, 2249946886897139712, 'Gull number 3', NULL, '2026-12-31 16:05:44.085+00', '2026-12-31 16:05:44.085+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946904819400704, 2249946886897139712, 'Gull number 4', NULL, '2026-12-31 16:05:44.101+00', '2026-12-31 16:05:44.101+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946904894898176, 2249946886897139712, 'Gull number 5', NULL, '2026-12-31 16:05:44.119+00', '2026-12-31 16:05:44.119+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946905024921600, 2249946886897139712, 'Gull number 6', NULL, '2026-12-31 16:05:44.15+00', '2026-12-31 16:05:44.15+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946905096224768, 2249946886897139712, 'One gull too many', NULL, '2026-12-31 16:05:44.167+00', now() + '23:59:44.908359', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true),
    (2249946936993910784, 2249946887404650496, 'First', NULL, '2026-12-31 16:05:51.772+00', '2026-12-31 16:05:51.772+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946937564336128, 2249946887404650496, 'Held back, and then released', NULL, '2026-12-31 16:05:51.908+00', '2026-12-31 16:05:55.908+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946966102376448, 2249946886498680832, 'Written while Kafka was away', NULL, '2026-12-31 16:05:58.712+00', '2026-12-31 16:05:58.712+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946966798630912, 2249946966509223936, 'Goodbye from vic', NULL, '2026-12-31 16:05:58.878+00', '2026-12-31 16:05:58.878+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946967033511936, 2249946886695813120, 'Reposted at the last moment', NULL, '2026-12-31 16:05:58.934+00', '2026-12-31 16:05:58.934+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249946967184506880, 2249946887404650496, NULL, NULL, '2026-12-31 16:05:58.97+00', '2026-12-31 16:05:58.97+00', NULL, 'repost', '{"original":{"id":"2249946967033511936","author":"2249946886695813120"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);

insert into idempotency_keys (user_id, key, body_digest, post_id, created_at, made_post)
overriding system value values
    (2249946886267994112, 'orphan', '3fa84aa21ae083b24793395fac5d5ddc', 2249946898767020032, now() + '-00:00:16.662239', true),
    (2249946886267994112, 'quote', '15a17bdca429f6c0c18c5cf09f450210', 2249946897332568064, now() + '-00:00:17.004757', true),
    (2249946886498680832, 'buoy', 'e0130f83a6f42c0f1d5ceca4c65da1d8', 2249946902638362624, now() + '-00:00:15.739001', true),
    (2249946886498680832, 'first', '900baafd28eb0047219df9b7d13b7400', 2249946894765654016, now() + '-00:00:17.617431', true),
    (2249946886498680832, 'regret', '2c7858512bd792beba0d006316143e71', 2249946898490195968, now() + '-00:00:16.728696', true),
    (2249946886695813120, 'lamp', '906a0b5ca269395ef56669753a36f8d8', 2249946895210250240, now() + '-00:00:17.510749', true),
    (2249946886695813120, 'repost', '72bfb370d03a8fda155120414b98f433', 2249946896506290176, now() + '-00:00:17.203571', true),
    (2249946886695813120, 'repost again', '72bfb370d03a8fda155120414b98f433', 2249946896506290176, now() + '-00:00:17.087759', false);

insert into plain_reposts (author_id, original_id, post_id)
overriding system value values
    (2249946886695813120, 2249946894765654016, 2249946896506290176),
    (2249946886695813120, 2249946898490195968, 2249946899077398528),
    (2249946887169769472, 2249946895210250240, 2249946897961713664),
    (2249946887404650496, 2249946967033511936, 2249946967184506880);

insert into uploads (key, owner_id, content_type, bytes, width, height, writable_until, remove_at)
overriding system value values
    ('23c02a618c104abeb47020c6ba6e8105', 2249946886498680832, 'image/png', 21, 4, 3, now() + '01:14:44.447347', now() + '7 days 01:14:44.447347'),
    ('39c69ad374234c2ab557a3327f678d70', 2249946886267994112, 'image/png', 108, 4, 3, now() + '01:14:44.572882', now() + '7 days 01:14:44.572882'),
    ('509e9927e4674c7b825654093c0a9a5a', 2249946886498680832, 'image/png', 21, 4, 3, now() + '01:14:44.19291', now() + '7 days 01:14:44.19291'),
    ('9b9c83afcdf34f3eadaabae46ae3c28d', 2249946886498680832, 'image/png', 14, 4, 3, now() + '01:14:43.507313', now() + '7 days 01:14:43.507313');

insert into images (name, owner_id, is_copied, review_at)
overriding system value values
    ('f02a86d310d84aad998b88b0c6c4692b.png', 2249946886498680832, true, now() + '00:09:44.460329'),
    ('f5d3ca60ac0a4c9281e41bc0945b108d.png', 2249946886498680832, true, NULL);

insert into erased_authors (id_digest, erased_at)
overriding system value values
    ('bd3de71693400c60ff6d4ce8a9858439', now() + '-00:00:02.308636');

insert into imported_ids (first_id, last_id)
overriding system value values
    (350392672800001, 350392672800001),
    (1367425312362332160, 1367425312362332160);

insert into image_usage (owner_id, day, bytes)
overriding system value values
    (2249946886267994112, '2026-12-31', 108),
    (2249946886498680832, '2026-12-31', 112);

insert into repost_counts (original_id, reposts)
overriding system value values
    (2249946894765654016, 1),
    (2249946895210250240, 1),
    (2249946898490195968, 1);

insert into repost_changes (original_id, change)
overriding system value values
    (2249946967033511936, 1);

reset session_replication_role;

select setval('outbox_id_seq', 70);
