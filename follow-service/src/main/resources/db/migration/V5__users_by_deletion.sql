-- On its own, so that reads go on meanwhile.
create index users_by_deletion on users (deleted_at) where deleted_at is not null;
