package dev.tideline.system.compatibility;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.apiguardian.api.API;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles two versions of a type {@code A}, records the first as a release, and holds the second to it. */
class JavaApiTest {
    private static final String A = "dev.tideline.sample.A";
    private static final String MODULE = "sample";
    private static final String HEAD = """
            package dev.tideline.sample;
            import static org.apiguardian.api.API.Status.*;
            import java.util.*;
            import org.apiguardian.api.API;
            """;

    private final Path folder;

    JavaApiTest(@TempDir Path folder) {
        this.folder = folder;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        public class A {}                                | class B {}                                       | is gone
        public class A {}                                | class A {}                                       | is gone
        public class A { protected class B {} }          | public class A {}                                | $B is gone
        public class A {}                                | @API(status = INTERNAL) public class A {}        | cannot be internal
        public class A {}                                | public final class A {}                          | public class
        public class A {}                                | public abstract class A {}                       | public class
        public class A {}                                | public interface A {}                            | public class
        public class A<T> {}                             | public class A<T extends Number> {}              | class<T>
        public class A implements Cloneable {}           | public class A {}                                | is java.lang.Cloneable
        public interface A {}                            | public sealed interface A {} record B() implements A {} | public interface
        public record A(int x) {}                        | public record A(int x, int y) {}                 | new(int)
        public enum A { X, Y }                           | public enum A { X }                              | static Y
        public class A { public int x; }                 | public class A { public final int x = 0; }       | x: int
        public class A { protected void m() {} }         | public class A { void m() {} }                   | m()
        public class A { public void m() {} }            | public class A { protected void m() {} }         | m()
        public class A { public void m() {} }            | public class A { public static void m() {} }     | m()
        public class A { public void m() {} }            | public class A { public final void m() {} }      | m()
        public class A { public void m() {} }            | public class A { public void m() throws Exception {} } | m()
        public class A { public void m() {} }            | public class A { @API(status = INTERNAL) public void m() {} } | m()
        public class A { public void m(int... x) {} }    | public class A { public void m(long... x) {} }   | m(
        public interface A { List<Long> m(); }           | public interface A { List<String> m(); }         | java.util.List<java.lang.Long>
        public interface A { default void m() {} }       | public interface A { void m(); }                 | m()
        public interface A {}                            | public interface A { void m(); }                 | implement: public abstract m()
        public interface A {}                            | public interface A extends Runnable {}           | implement: public abstract run()
        public interface A { static void m() {} }        | public interface A extends B {} interface B { static void m() {} } | m()
        public class A extends B {} class B { public int x; } | public class A extends B {} class B {}      | x: int
        """)
    void findsABreak(String released, String now, String expected) throws Exception {
        assertThat(apiOf(now).breaksOf(recorded(released)))
                .anySatisfy(line -> assertThat(line).startsWith(A).contains(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        public class A { void m() {} }                   | public class A { public int x; public void n() {} }
        public class A { protected final void m() {} }   | public class A { @Deprecated public void m() {} }
        public final class A { public void m() {} }      | public class A { public final void m() {} }
        public class A { public void m(List<Long> x) {} } | public class A extends B {} class B { public void m(List<Long> x) {} }
        public class A { public void m() {} }            | public class A implements B {} interface B { default void m() {} }
        public record A(int x) {}                        | public record A(long y) { public A(int x) { this(0L); } public int x() { return 0; } }
        public record A(int x) {}                        | public final class A { public A(int x) {} public int x() { return 0; } }
        public interface A { void m(); }                 | public interface A { default void m() {} default void n() {} }
        public class A extends B {} class B {}           | public class A {}
        @API(status = INTERNAL) public class A {}        | class B {}
        public class A { @API(status = INTERNAL) public int x; } | public class A {}
        """)
    void allows(String released, String now) throws Exception {
        assertThat(apiOf(now).breaksOf(recorded(released))).isEmpty();
    }

    @Test
    void aPublicTypeMustBeReleasedOrMarked() throws Exception {
        JavaApi api = apiOf("""
                public class A {
                    public class Unmarked {}
                    @API(status = STABLE) public class Promised {}
                    @API(status = INTERNAL) public class Internal { public class Within {} }
                    class Hidden { public class Within {} }
                }
                """);

        assertThat(api.unmarkedBeyond(List.of())).containsExactly(A, A + "$Unmarked");
        assertThat(api.unmarkedBeyond(List.of(recorded("public class A {}")))).containsExactly(A + "$Unmarked");
        assertThat(api.listing().types()).containsOnlyKeys(A, A + "$Unmarked", A + "$Promised");
    }

    @Test
    void aReleaseIsNotRecordedWithoutOneOfItsModules() throws IOException {
        Checkout unbuilt = new Checkout(rootWith("public class A {}"));

        assertThatThrownBy(unbuilt::signatures).hasMessageContaining("Build every module");
    }

    private Listing recorded(String source) throws IOException, URISyntaxException {
        return requireNonNull(Listing.parse(built(source).signatures()).get(MODULE));
    }

    private JavaApi apiOf(String source) throws IOException, URISyntaxException {
        return built(source).apiOf(MODULE);
    }

    private Checkout built(String source) throws IOException, URISyntaxException {
        Path root = rootWith(source);
        Path module = root.resolve(MODULE);
        Path marks = Path.of(
                API.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        String[] arguments = {
            "-proc:none",
            "-cp",
            marks.toString(),
            "-d",
            module.resolve("target/classes").toString(),
            module.resolve("src/main/A.java").toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .as(source)
                .isZero();
        return new Checkout(root);
    }

    private Path rootWith(String source) throws IOException {
        Path root = Files.createTempDirectory(folder, "checkout");
        Files.writeString(root.resolve("pom.xml"), "<module>" + MODULE + "</module>");
        Path sources = Files.createDirectories(root.resolve(MODULE).resolve("src/main"));
        Files.writeString(sources.resolve("A.java"), HEAD + source);
        return root;
    }
}
