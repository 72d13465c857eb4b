alter table posts
    -- The app's own JSON. It is text, because jsonb would respell its numbers and reorder its keys.
    add column data          text,
    -- It stays when the post is deleted, so that an import which is run again does not bring the post back.
    add column external_id   text collate "C",
    -- The pictures that follow the one in image_*, as a JSON list. That one is always an upload: if the first picture
    -- is hosted elsewhere, all are here.
    add column more_images   text,
    -- What an imported repost called an original that was nowhere.
    add column lost_original text;

-- Held-back posts whose public event is still to be sent.
create table unannounced_posts (
    post_id bigint primary key,
    due_at  timestamptz not null
);

create index unannounced_posts_by_due_at on unannounced_posts (due_at);

-- Imports hold these worker numbers for good. A process that has one takes another when it next renews its lease.
update id_workers set holder = null, leased_until = 'infinity' where worker >= 960;

-- For each time that imported posts have, the first ID of that time and the last that one of them was given. It outlasts
-- the posts, because feeds, reposts and caches may go on naming an ID.
create table imported_ids (
    first_id bigint primary key,
    last_id  bigint not null
);
