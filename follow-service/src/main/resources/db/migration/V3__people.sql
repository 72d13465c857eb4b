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
