package dev.tideline.posts.exporting;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Cuts the posts into pages, oldest first, that are bounded in rows and in bytes. */
@Component
class ExportPages {
    private static final int MOST_ROWS = 2_000;
    private static final int MOST_BYTES = 3 * 1024 * 1024;

    private static final String SELECT = """
            select id, lost_original,
                   (select coalesce(sum(bytes), 0) from unnest(array[
                       octet_length(text), octet_length(link), octet_length(data), octet_length(image_alt), octet_length(more_images)]) as bytes)
            from posts where deleted_at is null and id > :after
            """;

    /** @param lostOriginal what an imported repost called an original that was nowhere */
    record Entry(PostId id, @Nullable String lostOriginal, long bytes) {}

    record Page(List<Entry> entries, boolean isLast) {}

    private final JdbcClient jdbc;

    ExportPages(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    Page ofAll(PostId after) {
        return read(jdbc.sql(SELECT + "order by id limit :most"), after);
    }

    /** The author is matched and ordered by as in {@code NewestPosts}, and for the same reason. */
    Page of(UserId author, PostId after) {
        return read(
                jdbc.sql(SELECT + "and author_id = any(:author) order by author_id, id limit :most")
                        .param("author", UserId.toArray(List.of(author))),
                after);
    }

    private static Page read(JdbcClient.StatementSpec query, PostId after) {
        List<Entry> found = query.param("after", after.value())
                .param("most", MOST_ROWS + 1)
                .query((row, number) -> new Entry(new PostId(row.getLong(1)), row.getString(2), row.getLong(3)))
                .list();
        int size = 0;
        for (long bytes = 0; size < Math.min(found.size(), MOST_ROWS) && bytes < MOST_BYTES; size++) {
            bytes += found.get(size).bytes();
        }
        return new Page(found.subList(0, size), size == found.size());
    }
}
