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
