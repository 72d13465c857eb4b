package dev.tideline.transfer.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.transfer.files.InputFile;
import dev.tideline.transfer.report.CannotGoOn;
import dev.tideline.transfer.report.Words;
import dev.tideline.transfer.rows.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** The rows that are not imported, and the file that lists them. That file exists only if this run has rejected some. */
final class Rejects {
    /** Where a spreadsheet could see a formula start, whichever separator it splits the line at. */
    private static final Pattern FORMULA = Pattern.compile("(^|[,;])([\\s\"]*)(?=[-=+@])");

    /** The start of an earlier run's list, also after a spreadsheet has saved it. */
    private static final Pattern EARLIER_LIST = Pattern.compile("\\W*file\\W+line\\W+reason");

    record Reject(String file, long line, String reason) {}

    private final Path file;
    private final Scratch scratch;
    private final List<String> fileNames = new ArrayList<>();
    private long count;

    /** Removes the list of an earlier run, and finds out early whether a new one can be written. */
    Rejects(Path file, Scratch scratch) {
        if (InputFile.at(file).isPresent()) {
            throw new CannotGoOn("--rejects %s is the name of a file to import. Choose another.".formatted(file));
        }
        this.file = file;
        this.scratch = scratch;
        scratch.update("create table rejects (file, line, reason, kind, key, primary key (file, line)) without rowid");
        scratch.update("create index rejects_by_key on rejects (kind, key) where key is not null");
        try {
            if (holdsSomethingElse(file)) {
                throw new CannotGoOn("--rejects %s would overwrite a file that is no list of rejects.".formatted(file));
            }
            Files.write(file, new byte[0]);
            if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private static boolean holdsSomethingElse(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            String start = new String(bytes.readNBytes(100), UTF_8);
            return !start.isEmpty() && !EARLIER_LIST.matcher(start).lookingAt();
        }
    }

    /** @param key by which other rows name this one, if it has one */
    void add(InputFile source, long line, @Nullable String key, String reason) {
        if (!fileNames.contains(source.name())) {
            fileNames.add(source.name());
        }
        scratch.update(
                "insert into rejects values (?, ?, ?, ?, ?)",
                fileNames.indexOf(source.name()),
                line,
                reason,
                source.table().name(),
                key);
        count++;
    }

    Optional<Reject> find(Table table, String key) {
        return scratch.first(
                "select file, line, reason from rejects indexed by rejects_by_key where kind = ? and key = ?",
                this::read,
                table.name(),
                key);
    }

    /** The first ones, by file and line. */
    void forFirst(long most, Consumer<Reject> action) {
        scratch.forEach("select file, line, reason from rejects order by file, line limit " + most, this::read, action);
    }

    long count() {
        return count;
    }

    Path file() {
        return file;
    }

    void write() {
        if (count == 0) {
            return;
        }
        try (CSVPrinter printer = CSVFormat.RFC4180.print(file, UTF_8)) {
            printer.printRecord("file", "line", "reason");
            forFirst(count, reject -> print(reject, printer));
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private void print(Reject reject, CSVPrinter printer) {
        try {
            String reason = FORMULA.matcher(Words.printable(reject.reason())).replaceAll("$1$2'");
            printer.printRecord(reject.file(), reject.line(), reason);
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private Reject read(ResultSet found) throws SQLException {
        return new Reject(fileNames.get(found.getInt(1)), found.getLong(2), found.getString(3));
    }

    private CannotGoOn unwritable(IOException cause) {
        return CannotGoOn.failedTo("write the --rejects file " + file, cause);
    }
}
