-- Of a deleted account, until its row is erased: the digest under which a cache may still hold it.
alter table users add column former_identity text;
