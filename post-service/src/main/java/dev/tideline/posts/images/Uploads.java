package dev.tideline.posts.images;

import dev.tideline.common.ids.UserId;
import java.time.Duration;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table {@code uploads}. */
@Component
class Uploads {
    private static final Duration USABLE_FOR = Duration.ofDays(7);

    /** A store checks a permit when the upload starts, and a slow one may end this much later. */
    private static final Duration SLOWEST_UPLOAD = Duration.ofHours(1);

    private final JdbcClient jdbc;
    private final StoreSettings settings;

    Uploads(JdbcClient jdbc, StoreSettings settings) {
        this.jdbc = jdbc;
        this.settings = settings;
    }

    void add(UserId owner, Upload upload) {
        Duration writable = settings.uploadWithin().plus(SLOWEST_UPLOAD);
        jdbc.sql("""
                insert into uploads (key, owner_id, content_type, bytes, width, height, writable_until, remove_at)
                values (?, ?, ?, ?, ?, ?, now() + ? * interval '1 s', now() + ? * interval '1 s')
                """)
                .params(upload.key(), owner.value(), upload.contentType(), upload.bytes())
                .param(upload.width())
                .param(upload.height())
                .params(writable.toSeconds(), writable.plus(USABLE_FOR).toSeconds())
                .update();
    }

    Optional<Upload> find(UserId owner, String key) {
        return !Upload.isKey(key)
                ? Optional.empty()
                : jdbc.sql(
                                "select key, content_type, bytes, width, height from uploads where key = ? and owner_id = ? and remove_at > now()")
                        .params(key, owner.value())
                        .query(Upload.class)
                        .optional();
    }

    /** Has all of an owner's uploads removed now, and tells whether some are still to go. */
    boolean expireAllOf(UserId owner) {
        jdbc.sql("update uploads set remove_at = now() where owner_id = ? and remove_at > now()")
                .param(owner.value())
                .update();
        return jdbc.sql("select exists (select from uploads where owner_id = ?)")
                .param(owner.value())
                .query(Boolean.class)
                .single();
    }

    /** Holds the upload that has been due longest until the transaction ends, and moves it to the back. */
    Optional<String> claimExpired() {
        return jdbc.sql("""
                update uploads set remove_at = now()
                where key = (select key from uploads where remove_at <= now() order by remove_at limit 1 for update skip locked)
                returning key
                """).query(String.class).optional();
    }

    /** An object that may still be written is removed once more when it no longer can be. */
    void noteRemoved(String key) {
        jdbc.sql("delete from uploads where key = ? and writable_until <= now()")
                .param(key)
                .update();
        jdbc.sql("update uploads set owner_id = null, remove_at = writable_until where key = ?")
                .param(key)
                .update();
    }
}
