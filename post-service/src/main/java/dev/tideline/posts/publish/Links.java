package dev.tideline.posts.publish;

import dev.tideline.common.problems.Problem;
import dev.tideline.common.requests.Fields;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks links, which are stored and never fetched. */
final class Links {
    /** As lenient as a browser: {@link java.net.URI} refuses international host names, and many a real path. */
    private static final Pattern WEB_ADDRESS = Pattern.compile("""
            [Hh][Tt][Tt][Pp][Ss]?://
            ( [^/?\\#@\\\\\\s\\p{Cc}]* @ )?                                  # user
            ( \\[ [0-9A-Fa-f:.]+ ] | [^/?\\#@\\\\\\s\\p{Cc}:<>\\[\\]^|"]+ )  # host
            ( : [0-9]{0,5} )?                                            # port
            ( [/?\\#] \\P{Cc}* )?                                          # path, query, fragment
            """, Pattern.COMMENTS | Pattern.UNICODE_CHARACTER_CLASS);

    private Links() {}

    /** Drops the white space that comes along when a link is pasted. Null for an unset link. */
    static @Nullable String check(@Nullable String sent, PostLimits limits) {
        String link = Fields.text("link", sent == null ? null : sent.strip(), limits.link(), limits.textSize());
        if (link != null && !WEB_ADDRESS.matcher(link).matches()) {
            throw Problem.badField(
                    "link", Problem.Flaw.INVALID, "must be an address that starts with http:// or https://");
        }
        return link;
    }
}
