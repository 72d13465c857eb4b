package dev.tideline.transfer.admin;

import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** An answer that is not worth waiting out. */
record Reply(int status, String body) {
    /** The status, with the cause if the body names one. */
    String problem() {
        String detail;
        try {
            detail = JsonMapper.shared().readTree(body).path("detail").stringValue("");
        } catch (JacksonException e) {
            detail = ""; // A proxy's error page.
        }
        return "HTTP " + status + (detail == null || detail.isEmpty() ? "" : ": " + detail.replaceFirst("\\.$", ""));
    }
}
