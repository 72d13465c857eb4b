alter table users
    -- The name of her avatar in the image store, and the key of the upload that it was made of.
    add column avatar     text,
    add column avatar_key text,
    -- Set from the deletion of an account until its erasure has removed the row.
    add column deleted_at timestamptz;
