package dev.tideline.transfer.command;

import dev.tideline.transfer.report.Words;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options, with messages that show a right one. */
final class Values {
    private static final Pattern DURATION = Pattern.compile("[1-9]\\d{0,5}[smh]");
    private static final char UNDECODED = 0xFFFD;

    private Values() {}

    /** A wrong one is not repeated, because it may hold a password. */
    static URI url(String text) {
        try {
            URI url = new URI(text);
            if (text.matches("(?i)https?://[^@?#]+") && url.getHost() != null && url.getPort() <= 65_535) {
                return url;
            }
        } catch (URISyntaxException e) {
            throw notAUrl();
        }
        throw notAUrl();
    }

    private static TypeConversionException notAUrl() {
        return new TypeConversionException(
                "it must be an http or https address such as http://127.0.0.1:8080, without a password or a query.");
    }

    static ZoneId zone(String text) {
        try {
            return ZoneId.of(text);
        } catch (DateTimeException e) {
            throw new TypeConversionException(
                    Words.quoted(text) + " is not a time zone such as UTC, Europe/Berlin or +01:00.");
        }
    }

    static Charset encoding(String text) {
        try {
            return Charset.forName(text);
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException(
                    Words.quoted(text) + " is not an encoding such as UTF-8, UTF-16 or windows-1252.");
        }
    }

    static Duration duration(String text) {
        if (!DURATION.matcher(text).matches()) {
            throw new TypeConversionException(Words.quoted(text) + " is not a time such as 90s, 30m or 2h.");
        }
        return Duration.parse("PT" + text);
    }

    /** Java decodes its arguments by the locale, and replaces what does not fit. */
    static String intact(String text) {
        if (text.indexOf(UNDECODED) >= 0) {
            throw new TypeConversionException("it has letters that this locale lacks. Set LC_ALL=C.UTF-8.");
        }
        if (text.isEmpty()) {
            throw new TypeConversionException("it is empty.");
        }
        return text;
    }

    static final class Intact implements CommandLine.ITypeConverter<String> {
        @Override
        public String convert(String text) {
            return intact(text);
        }
    }
}
