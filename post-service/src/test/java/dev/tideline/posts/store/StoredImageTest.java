package dev.tideline.posts.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.images.ImageUrls;
import dev.tideline.common.posts.Image;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoredImageTest {
    @Test
    void aServerWithoutAStoreShowsOnlyHostedPictures() {
        ImageUrls noStore = new ImageUrls("");

        assertThat(new StoredImage("https://example.org/a.png", "image/png", 1, 2, "A", true).served(noStore))
                .contains(new Image("https://example.org/a.png", "image/png", 1, 2, "A"));
        assertThat(new StoredImage("a.png", "image/png", 1, 2, "A").served(noStore))
                .isEmpty();
    }

    /** Rows hold this JSON. */
    @Test
    void theFirstUploadStaysInItsOwnColumnsAndTheRestAreAList() {
        List<StoredImage> images = List.of(
                new StoredImage("a.png", "image/png", 1, 2, "A"),
                new StoredImage("https://example.org", "image/gif", 3, null, null, true));
        ImageColumns stored = new ImageColumns("a.png", "image/png", 1, 2, "A", """
                [{"name":"https://example.org","content_type":"image/gif","width":3,"height":null,"alt":null,"hosted":true}]""");

        assertThat(ImageColumns.of(images)).isEqualTo(stored);
        assertThat(stored.toList()).isEqualTo(images);
    }
}
