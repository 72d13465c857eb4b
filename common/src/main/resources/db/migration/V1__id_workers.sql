-- Migrations in this module run in both databases, and share one sequence of versions with each service's own.

create table id_workers (
    worker               integer primary key check (worker between 0 and 1023),
    holder               uuid,
    leased_until         timestamptz not null default '-infinity',
    -- The highest timestamp that an ID with this worker number may have, by the holder's clock.
    granted_until_millis bigint      not null default 0
);

insert into id_workers (worker) select generate_series(0, 1023);
