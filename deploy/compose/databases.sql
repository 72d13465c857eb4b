-- The postgres image runs this once, on an empty volume. Each service migrates its own database.
create database posts;
create database graph;
