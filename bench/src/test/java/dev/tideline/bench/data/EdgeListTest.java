package dev.tideline.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EdgeListTest {
    private static final String EDGES = "\ufeff# From\tTo\r\n10\t30\r\n\n10 20 1.5\n10\t30\n20 20\n99 99\n30,10\n";

    @Test
    void leavesOutCommentsLoopsAndRepeats(@TempDir Path folder) throws IOException {
        Graph graph = EdgeList.read(Files.writeString(folder.resolve("edges"), EDGES));

        assertThat(graph.users().mapToObj(graph::followeesOf))
                .containsExactly(new int[] {1, 2}, new int[] {}, new int[] {0});
    }

    @Test
    void readsGzipWhateverTheFileIsCalled(@TempDir Path folder) throws IOException {
        assertThat(EdgeList.read(zipped(folder)).follows()).isEqualTo(3);
    }

    @Test
    void refusesAFileThatIsCutShort(@TempDir Path folder) throws IOException {
        Path file = zipped(folder);
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 30));

        assertThatThrownBy(() -> EdgeList.read(file)).hasMessageStartingWith("Cannot read " + file);
    }

    @Test
    void namesTheLineThatIsNoEdge(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("edges"), "# nodes\n1 2\n3 four\n");

        assertThatThrownBy(() -> EdgeList.read(file)).hasMessageStartingWith("Line 3 of " + file);
    }

    @Test
    void refusesAMissingEmptyOrTinyGraph(@TempDir Path folder) throws IOException {
        Path empty = Files.writeString(folder.resolve("empty"), "5 5\n");
        Graph tiny = EdgeList.read(zipped(folder));

        assertThatThrownBy(() -> EdgeList.read(folder.resolve("absent"))).hasMessageStartingWith("There is no file");
        assertThatThrownBy(() -> EdgeList.read(empty)).hasMessageContaining("has no edge");
        assertThatThrownBy(() -> new Cast(tiny)).hasMessageContaining("needs at least 300");
    }

    private static Path zipped(Path folder) throws IOException {
        Path file = folder.resolve("edges.txt");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(EDGES.getBytes(UTF_8));
        }
        return file;
    }
}
