package dev.tideline.transfer.rows;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a time that can mean only one moment, and says what is wrong with any other. */
final class Times {
    private static final String USE_ISO = "Write it like 2025-03-01T10:00:00Z";

    /** How far this machine's clock may be behind. The server has the last word. */
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

    private static final Pattern YEAR_FIRST = Pattern.compile(
            "(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)[Tt ](\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?\\h*(.*)");
    private static final Pattern OFFSET =
            Pattern.compile("(?i:Z|UTC|GMT)|([+-]\\d\\d(?::?\\d\\d){0,2})(?: [A-Z]{3,5}|\\[.+])?");
    private static final Pattern YEAR_LAST = Pattern.compile("\\d\\d?[-/.]\\d\\d?[-/.]\\d{2,4}\\b.*");
    private static final Pattern DATE_ALONE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern NUMBER = Pattern.compile("-?(\\d+)([.,]\\d+)?([Ee][+-]?\\d+)?");

    // The ranges of these do not overlap. Twelve digits that start with 19 or 20 could also be 202503011000.
    private static final Pattern SECONDS = Pattern.compile("[1-9]\\d{8,9}(\\.\\d{1,9})?");
    private static final Pattern MILLISECONDS = Pattern.compile("([3-9]\\d{11}|[1-9]\\d{12})(\\.\\d{1,6})?");
    private static final Pattern MICROSECONDS = Pattern.compile("[1-9]\\d{15}");

    private final @Nullable ZoneId zone;
    private final Clock clock;

    Times(@Nullable ZoneId zone, Clock clock) {
        this.zone = zone;
        this.clock = clock;
    }

    Instant read(Column column, String text) {
        Instant time;
        try {
            time = parse(column, text.strip());
        } catch (DateTimeException e) {
            throw new BadRow(column, text, "which is not a valid date and time. " + USE_ISO);
        }
        if (time.isAfter(clock.instant().plus(CLOCK_SKEW))) {
            throw new BadRow(column, text, "which is in the future");
        }
        return time.truncatedTo(ChronoUnit.MICROS);
    }

    private Instant parse(Column column, String text) {
        Matcher parts = YEAR_FIRST.matcher(text);
        if (parts.matches()) {
            return place(column, text, localTimeOf(parts), parts.group(8));
        }
        if (NUMBER.matcher(text).matches()) {
            return sinceEpoch(column, text);
        }
        if (YEAR_LAST.matcher(text).matches()) {
            throw new BadRow(column, text, "an ambiguous form: the day or the month may come first. " + USE_ISO);
        }
        if (DATE_ALONE.matcher(text).matches()) {
            throw new BadRow(column, text, "a date without a time of day. " + USE_ISO);
        }
        return OffsetDateTime.parse(text, DateTimeFormatter.RFC_1123_DATE_TIME).toInstant();
    }

    private static LocalDateTime localTimeOf(Matcher parts) {
        String nanos = (requireNonNullElse(parts.group(7), "") + "000000000").substring(0, 9);
        return LocalDateTime.of(
                Integer.parseInt(parts.group(1)),
                Integer.parseInt(parts.group(2)),
                Integer.parseInt(parts.group(3)),
                Integer.parseInt(parts.group(4)),
                Integer.parseInt(parts.group(5)),
                Integer.parseInt(requireNonNullElse(parts.group(6), "0")),
                Integer.parseInt(nanos));
    }

    private Instant place(Column column, String text, LocalDateTime local, String suffix) {
        Matcher offset = OFFSET.matcher(suffix);
        if (offset.matches()) {
            return local.toInstant(ZoneOffset.of(requireNonNullElse(offset.group(1), "Z")));
        }
        if (!suffix.isEmpty()) {
            throw new BadRow(column, text, "whose time zone is neither UTC nor an offset such as +01:00");
        }
        if (zone == null) {
            throw new BadRow(column, text, "which has no time zone. Name one with --zone, such as --zone UTC");
        }
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
            String problem = offsets.isEmpty() ? "which the clocks skipped in " : "which the clocks showed twice in ";
            throw new BadRow(column, text, problem + zone + ". Add its offset, such as +01:00");
        }
        return local.toInstant(offsets.get(0));
    }

    private static Instant sinceEpoch(Column column, String number) {
        int digitsToMicros;
        if (SECONDS.matcher(number).matches()) {
            digitsToMicros = 6;
        } else if (MILLISECONDS.matcher(number).matches()) {
            digitsToMicros = 3;
        } else if (MICROSECONDS.matcher(number).matches()) {
            digitsToMicros = 0;
        } else {
            throw new BadRow(
                    column,
                    number,
                    "a number that is not clearly Unix seconds or milliseconds; a spreadsheet may have changed it. "
                            + USE_ISO);
        }
        long micros = new BigDecimal(number).movePointRight(digitsToMicros).longValue();
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
