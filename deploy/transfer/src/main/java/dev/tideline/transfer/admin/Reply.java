package dev.tideline.transfer.admin;

import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** A reply from the system that is final, so that repeating the request would not help. */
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
