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
