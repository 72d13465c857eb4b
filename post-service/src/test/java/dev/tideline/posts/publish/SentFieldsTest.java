package dev.tideline.posts.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.data.AppData;
import dev.tideline.common.data.DataRules;
import dev.tideline.common.posts.PostFields;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.util.unit.DataSize;
import tools.jackson.databind.json.JsonMapper;

class SentFieldsTest {
    private static final PostLimits LIMITS = new PostLimits(500, DataSize.ofKilobytes(16), 2_048);
    private static final Caller USER = new Caller("issuer", "ann");
    private static final Caller BACKEND = new Caller("issuer", "ann", USER.identity(), true);
    private static final PostFields WITH_DATA = new PostFields("Hi", null, new AppData("{}"), null);

    @Test
    void whereUsersMayNotWriteDataTheyCanNeitherSetNorClearIt() {
        try (var context = new AnnotationConfigApplicationContext()) {
            context.getEnvironment()
                    .getPropertySources()
                    .addFirst(new MapPropertySource("test", Map.of("tideline.data.from-users", false)));
            context.register(DataRules.class);
            context.refresh();
            DataRules rules = context.getBean(DataRules.class);

            for (String body : List.of("{\"data\":{\"a\":1}}", "{\"data\":null}")) {
                assertThatThrownBy(() -> sent(body).check(USER, LIMITS, rules).apply(WITH_DATA))
                        .isInstanceOfSatisfying(
                                Problem.class,
                                problem -> assertThat(problem.code()).isEqualTo(Code.FORBIDDEN));
                assertThat(sent(body).check(BACKEND, LIMITS, rules).apply(WITH_DATA))
                        .isNotEqualTo(WITH_DATA);
            }
            assertThat(sent("{\"text\":\"Hi\"}").check(USER, LIMITS, rules).apply(WITH_DATA))
                    .isEqualTo(WITH_DATA);
            assertThat(sent("{\"data\":null}").check(USER, LIMITS, rules).apply(PostFields.NONE))
                    .isEqualTo(PostFields.NONE);
        }
    }

    private static SentFields sent(String body) {
        return JsonMapper.shared().readValue(body, SentFields.class);
    }
}
