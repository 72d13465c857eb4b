package dev.tideline.follows.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.User;
import dev.tideline.testkit.service.RunningService;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The routes of one deployment, as the transfer tool calls them. */
record Transfers(RunningService service) {
    /** The reply to a batch, with a line such as "2: handle is required." for each refusal. */
    record Outcome(int added, int existing, List<String> refused) {
        static Outcome of(int added, int existing, String... refused) {
            return new Outcome(added, existing, List.of(refused));
        }
    }

    static Map<String, String> user(String subject) {
        return Map.of("subject", subject, "handle", User.newHandle());
    }

    static Map<String, String> edge(String user, String target) {
        return Map.of("user", user, "target", target);
    }

    /** For users of a test, whose handles are also their subjects. */
    static Map<String, String> edge(User user, User target) {
        return edge(user.handle(), target.handle());
    }

    Outcome load(String file, List<?> rows) {
        return post("/admin/" + file + "/import", rows);
    }

    Outcome dryRun(String file, List<?> rows) {
        return post("/admin/" + file + "/import?dry_run=true", rows);
    }

    /** Makes accounts, and returns their subjects. */
    List<String> newUsers(int count) {
        List<String> subjects = Stream.generate(User::newHandle).limit(count).toList();
        assertThat(load("users", subjects.stream().map(Transfers::user).toList()))
                .isEqualTo(Outcome.of(count, 0));
        return subjects;
    }

    List<JsonNode> export(String file) {
        return pages("/admin/" + file + "/export?cursor=");
    }

    List<JsonNode> export(String file, String subject) {
        return pages("/admin/" + file + "/export?subject=" + URLEncoder.encode(subject, UTF_8) + "&cursor=");
    }

    private List<JsonNode> pages(String path) {
        List<JsonNode> rows = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = service.admin().get(path + cursor).expect(200).json();
            page.required("rows").forEach(rows::add);
            cursor = page.required("next").stringValue();
        }
        return rows;
    }

    private Outcome post(String path, List<?> rows) {
        JsonNode result = service.admin()
                .send("POST", path, Map.of("rows", rows))
                .expect(200)
                .json();
        return new Outcome(
                result.required("added").intValue(),
                result.required("existing").intValue(),
                result.required("refused").valueStream().map(Transfers::lineOf).toList());
    }

    private static String lineOf(JsonNode refusal) {
        JsonNode missing = refusal.required("missing");
        return refusal.get("row") + ": " + refusal.get("reason").stringValue()
                + (missing.isNull() ? "" : " " + missing);
    }
}
