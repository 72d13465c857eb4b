-- In a migration of its own, so that reads go on while the table is scanned.
create unique index posts_by_external_id on posts (external_id) where external_id is not null;
