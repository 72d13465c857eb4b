package dev.tideline.common.requests;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.problems.Problem;
import java.util.regex.Pattern;
import org.apiguardian.api.API;

/** Checks the addresses of links and of pictures that are hosted elsewhere. They are stored and never fetched. */
@API(status = INTERNAL)
public final class HostedUrls {
    private static final int LONGEST = 2048;

    /** As lenient as a browser: {@link java.net.URI} refuses international host names, and many a real path. */
    private static final Pattern WEB_ADDRESS = Pattern.compile("""
            [Hh][Tt][Tt][Pp][Ss]?://
            ( [^/?\\#@\\\\\\s\\p{Cc}]* @ )?                                  # user
            ( \\[ [0-9A-Fa-f:.]+ ] | [^/?\\#@\\\\\\s\\p{Cc}:<>\\[\\]^|"]+ )  # host
            ( : [0-9]{0,5} )?                                            # port
            ( [/?\\#] \\P{Cc}* )?                                          # path, query, fragment
            """, Pattern.COMMENTS | Pattern.UNICODE_CHARACTER_CLASS);

    private HostedUrls() {}

    /** Returns a picture's address, without the white space that comes along when one is pasted. */
    public static String checked(String field, String sent) {
        String url = sent.strip();
        Fields.checkStorable(field, url);
        if (url.length() > LONGEST) {
            throw Problem.badField(field, Problem.Flaw.TOO_LONG, "must be at most " + LONGEST + " characters");
        }
        checkForm(field, url);
        return url;
    }

    public static void checkForm(String field, String url) {
        if (!WEB_ADDRESS.matcher(url).matches()) {
            throw Problem.badField(
                    field, Problem.Flaw.INVALID, "must be an address that starts with http:// or https://");
        }
    }
}
