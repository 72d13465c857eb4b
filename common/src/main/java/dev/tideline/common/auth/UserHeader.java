package dev.tideline.common.auth;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.common.problems.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.util.StringUtils;

/** {@code Tideline-User}: the subject for whom a server key acts, in UTF-8 and percent-encoded. */
final class UserHeader {
    static final String NAME = "Tideline-User";

    private static final Pattern ENCODED = Pattern.compile("(?:[ -$&-~]++|%\\p{XDigit}{2})*+");

    private UserHeader() {}

    static boolean isIn(HttpServletRequest request) {
        return request.getHeader(NAME) != null;
    }

    static String subjectIn(HttpServletRequest request) {
        List<String> sent = Collections.list(request.getHeaders(NAME));
        if (sent.isEmpty()) {
            throw Problem.badField(NAME, Problem.Flaw.REQUIRED, "must name the user for whom the server key acts");
        }
        if (sent.size() > 1) {
            throw Problem.badField(NAME, Problem.Flaw.INVALID, "must be sent once");
        }
        return Subjects.checked(NAME, decode(sent.get(0)));
    }

    /** Decodes in two steps, since one would replace bad bytes, and so make two subjects into the same user. */
    private static String decode(String sent) {
        if (!ENCODED.matcher(sent).matches()) {
            throw badlyEncoded();
        }
        byte[] bytes = StringUtils.uriDecode(sent, ISO_8859_1).getBytes(ISO_8859_1);
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw badlyEncoded();
        }
    }

    private static Problem badlyEncoded() {
        return Problem.badField(NAME, Problem.Flaw.INVALID, "must be percent-encoded UTF-8, such as ren%C3%A9e");
    }
}
