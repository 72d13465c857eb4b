package dev.tideline.system.client;

import static org.apiguardian.api.API.Status.INTERNAL;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpHeaders;
import org.apiguardian.api.API;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An HTTP reply, with the checks that tests make on it. */
@API(status = INTERNAL)
public record Reply(int status, HttpHeaders headers, String body) {
    public JsonNode json() {
        return JsonMapper.shared().readTree(body);
    }

    public String text(String field) {
        return json().required(field).stringValue();
    }

    public Reply expect(int expected) {
        assertThat(status).as(body).isEqualTo(expected);
        return this;
    }

    public Reply expectProblem(int expected, String code) {
        expect(expected);
        assertThat(headers.firstValue("Content-Type").orElse("")).startsWith("application/problem+json");
        assertThat(text("code")).isEqualTo(code);
        assertThat(text("detail")).isNotBlank();
        return this;
    }

    public void expectBadField(String field) {
        expectProblem(400, "invalid_request");
        assertThat(json().at("/errors/0/field").stringValue()).isEqualTo(field);
        assertThat(text("detail")).contains(field);
    }

    static boolean isStream(HttpHeaders headers) {
        return headers.firstValue("Content-Type").orElse("").startsWith("text/event-stream");
    }
}
