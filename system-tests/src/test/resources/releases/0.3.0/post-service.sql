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
    (1, '1', 'id workers', 'SQL', 'V1__id_workers.sql', 361682005, 'tideline', '2026-12-31 09:26:02.395312', 71, true),
    (2, '2', 'outbox', 'SQL', 'V2__outbox.sql', -160594420, 'tideline', '2026-12-31 09:26:02.662847', 33, true),
    (3, '3', 'posts', 'SQL', 'V3__posts.sql', -1206820977, 'tideline', '2026-12-31 09:26:02.758566', 48, true),
    (4, '4', 'kinds edits images', 'SQL', 'V4__kinds_edits_images.sql', -498960387, 'tideline', '2026-12-31 09:26:02.859013', 71, true),
    (5, '5', 'deleted posts by author', 'SQL', 'V5__deleted_posts_by_author.sql', -1120472659, 'tideline', '2026-12-31 09:26:02.995686', 16, true),
    (6, '6', 'data external ids imports', 'SQL', 'V6__data_external_ids_imports.sql', 124794129, 'tideline', '2026-12-31 09:26:03.059196', 53, true),
    (7, '7', 'post indexes', 'SQL', 'V7__post_indexes.sql', -105855290, 'tideline', '2026-12-31 09:26:03.154693', 34, true),
    (8, '8', 'image usage and reviews', 'SQL', 'V8__image_usage_and_reviews.sql', -494250302, 'tideline', '2026-12-31 09:26:03.260668', 30, true),
    (9, '9', 'repost counts', 'SQL', 'V9__repost_counts.sql', 582352883, 'tideline', '2026-12-31 09:26:03.332241', 66, true);

delete from id_workers where worker in (0, 1);
insert into id_workers (worker, holder, leased_until, granted_until_millis)
overriding system value values
    (0, '467ec9d6-52a9-35e1-91f5-287c0a671c01', now() + '00:00:23.181922', 1798709247139),
    (1, '05643261-394d-30fc-9b36-2eccb402172c', now() + '00:00:19.192207', 1798709243138);

insert into outbox (id, topic, key, payload, due_at, traceparent)
overriding system value values
    (62, 'tideline.posts', '2249846418502057984', '{"type":"post_published","post_id":"2249846573653557248","author_id":"2249846418502057984"}', now() + '-00:00:00.744139', '00-682777cf07c5011db05e9034fffeb875-62bf62de49a1786f-02'),
    (63, 'tideline.events', '2249846573653557248', '{"specversion":"1.0","id":"b3a7acae-cd2b-4ac6-a43f-35d38a3b7a10","source":"/tideline","type":"post.created","time":"2026-12-31T09:27:03.289Z","datacontenttype":"application/json","data":{"post_id":"2249846573653557248","author_id":"2249846418502057984","kind":"original","external_id":null,"original_id":null}}', now() + '-00:00:00.744139', '00-682777cf07c5011db05e9034fffeb875-62bf62de49a1786f-02'),
    (64, 'tideline.posts', '2249846574257537024', '{"type":"post_published","post_id":"2249846574760853504","author_id":"2249846574257537024"}', now() + '-00:00:00.481278', '00-457fe122576c636677659e4062091833-85e199d50d0b9dea-02'),
    (65, 'tideline.events', '2249846574760853504', '{"specversion":"1.0","id":"57c3bb24-a7c2-46c1-b765-437c164755c5","source":"/tideline","type":"post.created","time":"2026-12-31T09:27:03.551Z","datacontenttype":"application/json","data":{"post_id":"2249846574760853504","author_id":"2249846574257537024","kind":"original","external_id":null,"original_id":null}}', now() + '-00:00:00.481278', '00-457fe122576c636677659e4062091833-85e199d50d0b9dea-02'),
    (66, 'tideline.posts', '2249846419055706112', '{"type":"post_published","post_id":"2249846575146729472","author_id":"2249846419055706112"}', now() + '-00:00:00.387756', '00-9f127eafda319ad7bf60839662874baa-09f5fbc53f05b77f-02'),
    (67, 'tideline.events', '2249846575146729472', '{"specversion":"1.0","id":"9588ccb6-4623-4fe2-8acd-e68d641da09c","source":"/tideline","type":"post.created","time":"2026-12-31T09:27:03.643Z","datacontenttype":"application/json","data":{"post_id":"2249846575146729472","author_id":"2249846419055706112","kind":"original","external_id":null,"original_id":null}}', now() + '-00:00:00.387756', '00-9f127eafda319ad7bf60839662874baa-09f5fbc53f05b77f-02'),
    (68, 'tideline.invalidations', '2249846420666318848', '{"type":"reposts_changed","originals":["2249846575146729472"],"reposters":["2249846420666318848"]}', now() + '-00:00:00.335339', '00-33e87658cd4b3158258f6d6e34c7acc7-d18d4896837db4f2-02'),
    (69, 'tideline.posts', '2249846420666318848', '{"type":"post_published","post_id":"2249846575364833280","author_id":"2249846420666318848"}', now() + '-00:00:00.335339', '00-33e87658cd4b3158258f6d6e34c7acc7-d18d4896837db4f2-02'),
    (70, 'tideline.events', '2249846575364833280', '{"specversion":"1.0","id":"e30bc556-b2c7-4e59-9e8b-be424afc68c0","source":"/tideline","type":"post.created","time":"2026-12-31T09:27:03.697Z","datacontenttype":"application/json","data":{"post_id":"2249846575364833280","author_id":"2249846420666318848","kind":"repost","external_id":null,"original_id":"2249846575146729472"}}', now() + '-00:00:00.335339', '00-33e87658cd4b3158258f6d6e34c7acc7-d18d4896837db4f2-02');

insert into posts (id, author_id, text, link, created_at, visible_at, deleted_at, kind, details, edited_at, image_name, image_content_type, image_width, image_height, image_alt, data, external_id, more_images, lost_original, is_held)
overriding system value values
    (350392672800001, 2249846418502057984, NULL, NULL, '2009-05-01 09:00:00+00', '2009-05-01 09:00:00+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, '{"fare":1.10}', '1', '[{"name":"https://old.example/1.png","content_type":"application/octet-stream","width":null,"height":null,"alt":null,"hosted":true},{"name":"https://old.example/2.png","content_type":"application/octet-stream","width":null,"height":null,"alt":"Two","hosted":true}]', NULL, false),
    (1367425312362332160, 2249846418502057984, 'Long gone', NULL, '2020-05-01 09:00:00+00', '2020-05-01 09:00:00+00', NULL, 'repost', '{"original":{"id":"0","author":"0"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2', NULL, '0', false),
    (2249846428832628736, 2249846419982647296, 'Ines has blocked me, so she never sees this', NULL, '2026-12-31 09:26:28.759+00', '2026-12-31 09:26:28.759+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846434524299264, 2249846431647006720, 'Only for my followers', NULL, '2026-12-31 09:26:30.116+00', '2026-12-31 09:26:30.116+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846438785712128, 2249846418502057984, E'It''s "low" tide \\ 潮 👩‍👩‍👧
	café; -- $1 ?', 'https://example.org/tides?port=Å', '2026-12-31 09:26:31.132+00', '2026-12-31 09:26:31.132+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846439561658368, 2249846419055706112, 'The lamp is lit', NULL, '2026-12-31 09:26:31.317+00', '2026-12-31 09:26:31.317+00', NULL, 'original', '{}', '2026-12-31 09:26:31.463014+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846440958361600, 2249846419055706112, 'Ines hides this', NULL, '2026-12-31 09:26:31.65+00', '2026-12-31 09:26:31.65+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846441780445184, 2249846419055706112, NULL, NULL, '2026-12-31 09:26:31.846+00', '2026-12-31 09:26:31.846+00', NULL, 'repost', '{"original":{"id":"2249846438785712128","author":"2249846418502057984"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846443068096512, 2249846417642225664, 'About time', NULL, '2026-12-31 09:26:32.153+00', '2026-12-31 09:26:32.153+00', NULL, 'repost', '{"original":{"id":"2249846439561658368","author":"2249846419055706112"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846443596578816, 2249846419055706112, NULL, NULL, '2026-12-31 09:26:32.279+00', '2026-12-31 09:26:32.279+00', now() + '-00:00:31.554236', 'repost', '{"original":{"id":"2249846439561658368","author":"2249846419055706112"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846444347359232, 2249846419982647296, NULL, NULL, '2026-12-31 09:26:32.458+00', '2026-12-31 09:26:32.458+00', NULL, 'repost', '{"original":{"id":"2249846439561658368","author":"2249846419055706112"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846445085556736, 2249846418502057984, NULL, NULL, '2026-12-31 09:26:32.634+00', '2026-12-31 09:26:32.634+00', now() + '-00:00:31.106569', 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846445492404224, 2249846417642225664, 'This outlives its original', NULL, '2026-12-31 09:26:32.731+00', '2026-12-31 09:26:32.731+00', NULL, 'repost', '{"original":{"id":"2249846445085556736","author":"2249846418502057984"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846445999915008, 2249846419055706112, NULL, NULL, '2026-12-31 09:26:32.852+00', '2026-12-31 09:26:32.852+00', NULL, 'repost', '{"original":{"id":"2249846445085556736","author":"2249846418502057984"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846451993575424, 2249846418502057984, NULL, NULL, '2026-12-31 09:26:34.281+00', '2026-12-31 09:26:34.281+00', NULL, 'original', '{}', NULL, '8e0a66ef6fd64063b5a6d4ee7eac867f.png', 'image/png', 4, 3, 'A red buoy', NULL, NULL, NULL, NULL, false),
    (2249846455462264832, 2249846419479330816, 'Gull number 1', NULL, '2026-12-31 09:26:35.108+00', '2026-12-31 09:26:35.108+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846455789420544, 2249846419479330816, 'Gull number 2', NULL, '2026-12-31 09:26:35.186+00', '2026-12-31 09:26:35.186+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846456066244608, 2249846419479330816, 'Gull number 3', NULL, '2026-12-31 09:26:35.252+00', '2026-12-31 09:26:35.252+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846456393400320, 2249846419479330816, 'Gull number 4', NULL, '2026-12-31 09:26:35.33+00', '2026-12-31 09:26:35.33+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846456636669952, 2249846419479330816, 'Gull number 5', NULL, '2026-12-31 09:26:35.388+00', '2026-12-31 09:26:35.388+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846456812830720, 2249846419479330816, 'Gull number 6', NULL, '2026-12-31 09:26:35.43+00', '2026-12-31 09:26:35.43+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846456955437056, 2249846419479330816, 'One gull too many', NULL, '2026-12-31 09:26:35.464+00', now() + '23:59:31.354773', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true),
    (2249846534977884160, 2249846420666318848, 'First', NULL, '2026-12-31 09:26:54.066+00', '2026-12-31 09:26:54.066+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846536328450048, 2249846420666318848, 'Held back, and then released', NULL, '2026-12-31 09:26:54.388+00', '2026-12-31 09:26:58.388+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846573653557248, 2249846418502057984, 'Written while Kafka was away', NULL, '2026-12-31 09:27:03.287+00', '2026-12-31 09:27:03.287+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846574760853504, 2249846574257537024, 'Goodbye from vic', NULL, '2026-12-31 09:27:03.551+00', '2026-12-31 09:27:03.551+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846575146729472, 2249846419055706112, 'Reposted at the last moment', NULL, '2026-12-31 09:27:03.643+00', '2026-12-31 09:27:03.643+00', NULL, 'original', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false),
    (2249846575364833280, 2249846420666318848, NULL, NULL, '2026-12-31 09:27:03.695+00', '2026-12-31 09:27:03.695+00', NULL, 'repost', '{"original":{"id":"2249846575146729472","author":"2249846419055706112"}}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);

insert into idempotency_keys (user_id, key, body_digest, post_id, created_at, made_post)
overriding system value values
    (2249846417642225664, 'orphan', 'fad90b4dd1254296af0d63a7022630bc', 2249846445492404224, now() + '-00:00:31.472802', true),
    (2249846417642225664, 'quote', '65cbcad67762a4d48cb4bba8b708aec5', 2249846443068096512, now() + '-00:00:32.050032', true),
    (2249846418502057984, 'buoy', 'a20603fa12c805f14d9651866e704521', 2249846451993575424, now() + '-00:00:29.921259', true),
    (2249846418502057984, 'first', '900baafd28eb0047219df9b7d13b7400', 2249846438785712128, now() + '-00:00:33.069345', true),
    (2249846418502057984, 'regret', '2c7858512bd792beba0d006316143e71', 2249846445085556736, now() + '-00:00:31.567171', true),
    (2249846419055706112, 'lamp', '906a0b5ca269395ef56669753a36f8d8', 2249846439561658368, now() + '-00:00:32.885113', true),
    (2249846419055706112, 'repost', '56d496f0150b9a083dabe15d18f90f77', 2249846441780445184, now() + '-00:00:32.357334', true),
    (2249846419055706112, 'repost again', '56d496f0150b9a083dabe15d18f90f77', 2249846441780445184, now() + '-00:00:32.221004', false);

insert into plain_reposts (author_id, original_id, post_id)
overriding system value values
    (2249846419055706112, 2249846438785712128, 2249846441780445184),
    (2249846419055706112, 2249846445085556736, 2249846445999915008),
    (2249846419982647296, 2249846439561658368, 2249846444347359232),
    (2249846420666318848, 2249846575146729472, 2249846575364833280);

insert into uploads (key, owner_id, content_type, bytes, width, height, writable_until, remove_at)
overriding system value values
    ('631232aff4ef43a7ba852f3e573d0d7c', 2249846418502057984, 'image/png', 21, 4, 3, now() + '01:14:29.971624', now() + '7 days 01:14:29.971624'),
    ('74e9160b1aba4697aae602e2c0bd5a79', 2249846418502057984, 'image/png', 21, 4, 3, now() + '01:14:30.39539', now() + '7 days 01:14:30.39539'),
    ('8aada1e78df74b048033fd83cc94d37e', 2249846417642225664, 'image/png', 108, 4, 3, now() + '01:14:30.627615', now() + '7 days 01:14:30.627615'),
    ('dc204236e6f94ab7950186e158afe115', 2249846418502057984, 'image/png', 14, 4, 3, now() + '01:14:28.801084', now() + '7 days 01:14:28.801084');

insert into images (name, owner_id, is_copied, review_at)
overriding system value values
    ('8e0a66ef6fd64063b5a6d4ee7eac867f.png', 2249846418502057984, true, NULL),
    ('91e275a8f0c24ee0bc1b99b50aa0eee2.png', 2249846418502057984, true, now() + '00:09:30.367489');

insert into erased_authors (id_digest, erased_at)
overriding system value values
    ('22903ead74af50db27647263a7400aed', now() + '-00:00:03.401441');

insert into imported_ids (first_id, last_id)
overriding system value values
    (350392672800001, 350392672800001),
    (1367425312362332160, 1367425312362332160);

insert into image_usage (owner_id, day, bytes)
overriding system value values
    (2249846417642225664, '2026-12-31', 108),
    (2249846418502057984, '2026-12-31', 112);

insert into repost_counts (original_id, reposts)
overriding system value values
    (2249846438785712128, 1),
    (2249846439561658368, 1),
    (2249846445085556736, 1);

insert into repost_changes (original_id, change)
overriding system value values
    (2249846575146729472, 1);

reset session_replication_role;

select setval('outbox_id_seq', 70);
