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
    (1, '1', 'id workers', 'SQL', 'V1__id_workers.sql', 361682005, 'tideline', '2026-12-31 20:05:02.253086', 22, true),
    (2, '2', 'outbox', 'SQL', 'V2__outbox.sql', -160594420, 'tideline', '2026-12-31 20:05:02.432183', 36, true),
    (3, '3', 'posts', 'SQL', 'V3__posts.sql', -1206820977, 'tideline', '2026-12-31 20:05:02.521203', 34, true),
    (4, '4', 'kinds edits images', 'SQL', 'V4__kinds_edits_images.sql', -498960387, 'tideline', '2026-12-31 20:05:02.576372', 34, true),
    (5, '5', 'deleted posts by author', 'SQL', 'V5__deleted_posts_by_author.sql', -1120472659, 'tideline', '2026-12-31 20:05:02.648123', 14, true),
    (6, '6', 'data external ids imports', 'SQL', 'V6__data_external_ids_imports.sql', 124794129, 'tideline', '2026-12-31 20:05:02.684457', 51, true),
    (7, '7', 'post indexes', 'SQL', 'V7__post_indexes.sql', -105855290, 'tideline', '2026-12-31 20:05:02.761618', 23, true),
    (8, '8', 'image usage and reviews', 'SQL', 'V8__image_usage_and_reviews.sql', -494250302, 'tideline', '2026-12-31 20:05:02.817206', 7, true),
    (9, '9', 'repost counts', 'SQL', 'V9__repost_counts.sql', 582352883, 'tideline', '2026-12-31 20:05:02.83997', 57, true);

delete from id_workers where worker in (0, 1);
insert into id_workers (worker, holder, leased_until, granted_until_millis)
overriding system value values
    (0, '184defb6-ffdb-3779-b131-ff932f1138de', now() + '00:00:23.190639', 1798747571603),
    (1, '49800d67-82e2-306c-b5be-f513dd71a78a', now() + '00:00:19.480898', 1798747567885);

insert into outbox (id, topic, key, payload, due_at, traceparent)
overriding system value values
    (62, 'tideline.posts', '2250007190385459200', '{"type":"post_published","post_id":"2250007317724528640","author_id":"2250007190385459200"}', now() + '-00:00:00.847958', '00-ddbf288dbd910abfa5afd64dc306ae4e-c877d4b92f3e2542-02'),
    (63, 'tideline.events', '2250007317724528640', '{"specversion":"1.0","id":"cf327398-175b-4093-97c6-b49eb0e5f61e","source":"/tideline","type":"post.created","time":"2026-12-31T20:05:47.661Z","datacontenttype":"application/json","data":{"post_id":"2250007317724528640","author_id":"2250007190385459200","kind":"original","external_id":null,"original_id":null}}', now() + '-00:00:00.847958', '00-ddbf288dbd910abfa5afd64dc306ae4e-c877d4b92f3e2542-02'),
    (64, 'tideline.posts', '2250007318299148288', '{"type":"post_published","post_id":"2250007318768910336","author_id":"2250007318299148288"}', now() + '-00:00:00.599857', '00-47864ac29156798233a7bb34c16174cf-c90424dbe177abfe-02'),
    (65, 'tideline.events', '2250007318768910336', '{"specversion":"1.0","id":"00002f07-47e8-4c4a-a384-078a9bc9a0f6","source":"/tideline","type":"post.created","time":"2026-12-31T20:05:47.910Z","datacontenttype":"application/json","data":{"post_id":"2250007318768910336","author_id":"2250007318299148288","kind":"original","external_id":null,"original_id":null}}', now() + '-00:00:00.599857', '00-47864ac29156798233a7bb34c16174cf-c90424dbe177abfe-02'),
    (66, 'tideline.posts', '2250007190775529472', '{"type":"post_published","post_id":"2250007319188340736","author_id":"2250007190775529472"}', now() + '-00:00:00.499865', '00-d5fe88c6861537637101111d6fc49d74-915fdd000c187587-02'),
    (67, 'tideline.events', '2250007319188340736', '{"specversion":"1.0","id":"a5748441-9d16-4a55-90c9-8eebabc188b3","source":"/tideline","type":"post.created","time":"2026-12-31T20:05:48.010Z","datacontenttype":"application/json","data":{"post_id":"2250007319188340736","author_id":"2250007190775529472","kind":"original","external_id":null,"original_id":null}}', now() + '-00:00:00.499865', '00-d5fe88c6861537637101111d6fc49d74-915fdd000c187587-02'),
    (68, 'tideline.invalidations', '2250007192084152320', '{"type":"reposts_changed","originals":["2250007319188340736"],"reposters":["2250007192084152320"]}', now() + '-00:00:00.437189', '00-7b903d63b6810876ac8d04af3842e4ba-95a40b0e8492891a-02'),
    (69, 'tideline.posts', '2250007192084152320', '{"type":"post_published","post_id":"2250007319448387584","author_id":"2250007192084152320"}', now() + '-00:00:00.437189', '00-7b903d63b6810876ac8d04af3842e4ba-95a40b0e8492891a-02'),
    (70, 'tideline.events', '2250007319448387584', '{"specversion":"1.0","id":"fa1823ad-dcf8-4674-b9cc-a632b4044a7b","source":"/tideline","type":"post.created","time":"2026-12-31T20:05:48.073Z","datacontenttype":"application/json","data":{"post_id":"2250007319448387584","author_id":"2250007192084152320","kind":"repost","external_id":null,"original_id":"2250007319188340736"}}', now() + '-00:00:00.437189', '00-7b903d63b6810876ac8d04af3842e4ba-95a40b0e8492891a-02');

insert into posts (id, author_id, text, link, created_at, visible_at, deleted_at, kind, details, edited_at, image_name, image_content_type, image_width, image_height, image_alt, data, external_id, more_images, lost_original, is_held)
overriding system value values
    (350392672800001, 2250007190385459200, NULL, NULL, '2009-05-01 09:00:00+00', '2009-05-01 09:00:00+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, '{"fare":1.10}', '1', '[{"name":"https://old.example/1.png","content_type":"application/octet-stream","width":null,"height":null,"alt":null,"hosted":true},{"name":"https://old.example/2.png","content_type":"application/octet-stream","width":null,"height":null,"alt":"Two","hosted":true}]', NULL, false),
    (1367425312362332160, 2250007190385459200, 'Long gone', NULL, '2020-05-01 09:00:00+00', '2020-05-01 09:00:00+00', NULL, 'repost', '{"original":{"id":"0","author":"0"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2', NULL, '0', false),
    (2250007197603856384, 2250007191694082048, 'Ines has blocked me, so she never sees this', NULL, '2026-12-31 20:05:19.021+00', '2026-12-31 20:05:19.021+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007201928183808, 2250007200082690048, 'Only for my followers', NULL, '2026-12-31 20:05:20.052+00', '2026-12-31 20:05:20.052+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007205631754240, 2250007190385459200, E'It''s "low" tide \\ 潮 👩‍👩‍👧
	café; -- $1 ?', 'https://example.org/tides?port=Å', '2026-12-31 20:05:20.935+00', '2026-12-31 20:05:20.935+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007206424477696, 2250007190775529472, 'The lamp is lit', NULL, '2026-12-31 20:05:21.124+00', '2026-12-31 20:05:21.124+00', NULL, 'original', '{}', '2026-12-31 20:05:21.276785+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007207787626496, 2250007190775529472, 'Ines hides this', NULL, '2026-12-31 20:05:21.449+00', '2026-12-31 20:05:21.449+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007208626487296, 2250007190775529472, NULL, NULL, '2026-12-31 20:05:21.649+00', '2026-12-31 20:05:21.649+00', NULL, 'repost', '{"original":{"id":"2250007205631754240","author":"2250007190385459200"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007210266460160, 2250007189924085760, 'About time', NULL, '2026-12-31 20:05:22.04+00', '2026-12-31 20:05:22.04+00', NULL, 'repost', '{"original":{"id":"2250007206424477696","author":"2250007190775529472"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007210883022848, 2250007190775529472, NULL, NULL, '2026-12-31 20:05:22.187+00', '2026-12-31 20:05:22.187+00', now() + '-00:00:26.198687', 'repost', '{"original":{"id":"2250007206424477696","author":"2250007190775529472"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007211419893760, 2250007191694082048, NULL, NULL, '2026-12-31 20:05:22.315+00', '2026-12-31 20:05:22.315+00', NULL, 'repost', '{"original":{"id":"2250007206424477696","author":"2250007190775529472"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007212187451392, 2250007190385459200, NULL, NULL, '2026-12-31 20:05:22.498+00', '2026-12-31 20:05:22.498+00', now() + '-00:00:25.743271', 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007212724322304, 2250007189924085760, 'This outlives its original', NULL, '2026-12-31 20:05:22.626+00', '2026-12-31 20:05:22.626+00', NULL, 'repost', '{"original":{"id":"2250007212187451392","author":"2250007190385459200"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007213319913472, 2250007190775529472, NULL, NULL, '2026-12-31 20:05:22.768+00', '2026-12-31 20:05:22.768+00', NULL, 'repost', '{"original":{"id":"2250007212187451392","author":"2250007190385459200"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007218801868800, 2250007190385459200, NULL, NULL, '2026-12-31 20:05:24.075+00', '2026-12-31 20:05:24.075+00', NULL, 'original', '{}', NULL, 'b1596be8e5d24bcebf4f0d7ae4fc11cc.png', 'image/png', 4, 3, 'A red buoy', NULL, NULL, NULL, NULL, false),
    (2250007221448474624, 2250007191173988352, 'Gull number 1', NULL, '2026-12-31 20:05:24.706+00', '2026-12-31 20:05:24.706+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007221616246784, 2250007191173988352, 'Gull number 2', NULL, '2026-12-31 20:05:24.746+00', '2026-12-31 20:05:24.746+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007221846933504, 2250007191173988352, 'Gull number 3', NULL, '2026-12-31 20:05:24.801+00', '2026-12-31 20:05:24.801+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007222153117696, 2250007191173988352, 'Gull number 4', NULL, '2026-12-31 20:05:24.874+00', '2026-12-31 20:05:24.874+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007222396387328, 2250007191173988352, 'Gull number 5', NULL, '2026-12-31 20:05:24.932+00', '2026-12-31 20:05:24.932+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007222601908224, 2250007191173988352, 'Gull number 6', NULL, '2026-12-31 20:05:24.981+00', '2026-12-31 20:05:24.981+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007222840983552, 2250007191173988352, 'One gull too many', NULL, '2026-12-31 20:05:25.038+00', now() + '23:59:36.436869', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true),
    (2250007280986624000, 2250007192084152320, 'First', NULL, '2026-12-31 20:05:38.901+00', '2026-12-31 20:05:38.901+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007281691267072, 2250007192084152320, 'Held back, and then released', NULL, '2026-12-31 20:05:39.069+00', '2026-12-31 20:05:43.069+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007317724528640, 2250007190385459200, 'Written while Kafka was away', NULL, '2026-12-31 20:05:47.66+00', '2026-12-31 20:05:47.66+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007318768910336, 2250007318299148288, 'Goodbye from vic', NULL, '2026-12-31 20:05:47.909+00', '2026-12-31 20:05:47.909+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007319188340736, 2250007190775529472, 'Reposted at the last moment', NULL, '2026-12-31 20:05:48.009+00', '2026-12-31 20:05:48.009+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2250007319448387584, 2250007192084152320, NULL, NULL, '2026-12-31 20:05:48.071+00', '2026-12-31 20:05:48.071+00', NULL, 'repost', '{"original":{"id":"2250007319188340736","author":"2250007190775529472"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);

insert into idempotency_keys (user_id, key, body_digest, post_id, created_at, made_post)
overriding system value values
    (2250007189924085760, 'orphan', 'a940951db50ffb4d46eef6e37418c616', 2250007212724322304, now() + '-00:00:26.051183', true),
    (2250007189924085760, 'quote', 'f09dc0b08e9644dd238a4f9258d9c301', 2250007210266460160, now() + '-00:00:26.637195', true),
    (2250007190385459200, 'buoy', '4ff0b3061a6d6eb0db29dd1a280f7793', 2250007218801868800, now() + '-00:00:24.601069', true),
    (2250007190385459200, 'first', '900baafd28eb0047219df9b7d13b7400', 2250007205631754240, now() + '-00:00:27.742497', true),
    (2250007190385459200, 'regret', '2c7858512bd792beba0d006316143e71', 2250007212187451392, now() + '-00:00:26.178563', true),
    (2250007190775529472, 'lamp', '906a0b5ca269395ef56669753a36f8d8', 2250007206424477696, now() + '-00:00:27.552833', true),
    (2250007190775529472, 'repost', '1f9ece55677fd6e99f5f9d4858f32514', 2250007208626487296, now() + '-00:00:27.028487', true),
    (2250007190775529472, 'repost again', '1f9ece55677fd6e99f5f9d4858f32514', 2250007208626487296, now() + '-00:00:26.850733', false);

insert into plain_reposts (author_id, original_id, post_id)
overriding system value values
    (2250007190775529472, 2250007205631754240, 2250007208626487296),
    (2250007190775529472, 2250007212187451392, 2250007213319913472),
    (2250007191694082048, 2250007206424477696, 2250007211419893760),
    (2250007192084152320, 2250007319188340736, 2250007319448387584);

insert into uploads (key, owner_id, content_type, bytes, width, height, writable_until, remove_at)
overriding system value values
    ('2593d7c0459242f3b357cd85330aeee1', 2250007190385459200, 'image/png', 21, 4, 3, now() + '01:14:35.305071', now() + '7 days 01:14:35.305071'),
    ('5da05a23d52b4422abc253702eb514d2', 2250007190385459200, 'image/png', 21, 4, 3, now() + '01:14:35.613932', now() + '7 days 01:14:35.613932'),
    ('ab92cac028ea4baaa680bd42faaf6f7c', 2250007190385459200, 'image/png', 14, 4, 3, now() + '01:14:34.310411', now() + '7 days 01:14:34.310411'),
    ('c06e479b453d4ab283dbcd0da8d2df08', 2250007189924085760, 'image/png', 108, 4, 3, now() + '01:14:35.792463', now() + '7 days 01:14:35.792463');

insert into images (name, owner_id, is_copied, review_at)
overriding system value values
    ('8722235f41f749c69532b7e4dc743e35.png', 2250007190385459200, true, now() + '00:09:35.604349'),
    ('b1596be8e5d24bcebf4f0d7ae4fc11cc.png', 2250007190385459200, true, NULL);

insert into erased_authors (id_digest, erased_at)
overriding system value values
    ('9688cb4a0be5f68bdd5b58800497b094', now() + '-00:00:03.665369');

insert into imported_ids (first_id, last_id)
overriding system value values
    (350392672800001, 350392672800001),
    (1367425312362332160, 1367425312362332160);

insert into image_usage (owner_id, day, bytes)
overriding system value values
    (2250007189924085760, '2026-12-31', 108),
    (2250007190385459200, '2026-12-31', 112);

insert into repost_counts (original_id, reposts)
overriding system value values
    (2250007205631754240, 1),
    (2250007206424477696, 1),
    (2250007212187451392, 1);

insert into repost_changes (original_id, change)
overriding system value values
    (2250007319188340736, 1);

reset session_replication_role;

select setval('outbox_id_seq', 70);
