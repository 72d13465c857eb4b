package dev.tideline.transfer.admin;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.transfer.report.CannotGoOn;
import java.util.Map;
import java.util.regex.Pattern;
import org.apiguardian.api.API;

/** The secret that opens the {@code /admin} routes. It goes into one header, and into no message. */
@API(status = INTERNAL)
public final class ServerKey {
    public static final String VARIABLE = "TIDELINE_SERVER_KEY";

    private static final Pattern FIT_FOR_A_HEADER = Pattern.compile("[ -~&&[^,]]+");

    private final String secret;

    private ServerKey(String secret) {
        this.secret = secret;
    }

    public static ServerKey from(Map<String, String> environment) {
        String secret = environment.getOrDefault(VARIABLE, "").strip();
        if (secret.isEmpty()) {
            throw new CannotGoOn(VARIABLE + " is not set. Set it to one of the system's TIDELINE_SERVER_KEYS."
                    + " The local stack keeps its key in DIR/secrets/server-key.");
        }
        if (!FIT_FOR_A_HEADER.matcher(secret).matches()) {
            throw new CannotGoOn(VARIABLE + " must be one key: ASCII, with no comma and no line break.");
        }
        return new ServerKey(secret);
    }

    String authorization() {
        return "Bearer " + secret;
    }

    /** For what a server has said, which may repeat the request. */
    String hideIn(String text) {
        return text.replace(secret, "[key]");
    }
}
