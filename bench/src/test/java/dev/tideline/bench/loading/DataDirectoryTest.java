package dev.tideline.bench.loading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.bench.data.Dataset;
import dev.tideline.bench.data.GeneratedGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataDirectoryTest {
    private static final Dataset DATA = Dataset.of("small", GeneratedGraph.of(2_000, 1), 1);

    @Test
    void touchesNoFolderThatItDidNotMake(@TempDir Path folder) throws IOException {
        Path somebodys = Files.createDirectory(folder.resolve("postgres"));

        assertThatThrownBy(() -> DataDirectory.claim(folder, DATA)).hasMessageContaining("did not make it");
        assertThat(somebodys).exists();
    }

    @Test
    void refusesTheFolderOfOtherData(@TempDir Path folder) {
        DataDirectory.claim(folder, DATA).close();

        assertThatThrownBy(() -> DataDirectory.claim(folder, Dataset.of("small", DATA.graph(), 2)))
                .hasMessageContaining("holds another data set");
    }

    @Test
    void keepsADatabaseOnlyIfItsLoadWasFinished(@TempDir Path folder) throws IOException {
        DataDirectory.claim(folder, DATA).close();
        Path database = Files.createDirectory(folder.resolve("postgres"));

        try (DataDirectory again = DataDirectory.claim(folder, DATA)) {
            assertThat(database).doesNotExist();
            Files.createDirectory(database);
            again.markLoaded();
        }
        DataDirectory.claim(folder, DATA).close();
        assertThat(database).exists();
    }
}
