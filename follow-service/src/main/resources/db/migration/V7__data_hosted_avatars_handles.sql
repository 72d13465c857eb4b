-- Runs outside a transaction, so that reads go on while the index is built. Both statements can be repeated.
alter table users
    -- The app's own JSON object. As text, so that it comes back exactly.
    add column if not exists data          text,
    -- The URL of an avatar that is hosted elsewhere.
    add column if not exists hosted_avatar text,
    -- The handle without its letter case. Null for a handle in ASCII, which lower() can fold.
    add column if not exists folded_handle text collate "C";

create unique index if not exists users_by_folded_handle on users (coalesce(folded_handle, lower(handle)));
