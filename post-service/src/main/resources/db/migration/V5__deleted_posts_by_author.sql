-- With posts_by_author, finds all of an account's rows for its erasure. On its own, so that reads go on meanwhile.
create index deleted_posts_by_author on posts (author_id) where deleted_at is not null;
