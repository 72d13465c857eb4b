package dev.tideline.fanout.webhooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tideline.fanout.testing.Backend;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class WebhookSettingsTest {
    private final Map<String, String> values =
            new HashMap<>(Map.of("url", "https://app.example/hooks?token=hush", "secret", Backend.SECRET));

    @Test
    void emptyValuesMeanUnset() {
        values.putAll(Map.of("url", "", "secret", "", "timeout", "", "concurrency", ""));

        assertThat(bind().isOn()).isFalse();
    }

    @Test
    void theyDoNotPrintTheirSecrets() {
        assertThat(bind().isOn()).isTrue();
        assertThat(bind().toString()).doesNotContain("hush", Backend.SECRET);
    }

    @ParameterizedTest
    @CsvSource({
        "url, app.example/hush",
        "url, ftp://app.example/hush",
        "url, https://app.example/hush hush",
        "url, https:///hush",
        "url, https://app.example:99999/hush",
        "url, https://me:hush@app.example/",
        "secret, ''",
        "secret, hushhushhushhushhushhushhushhush",
        "secret, whsec_hush",
        "secret, whsec_hush!hushhushhushhushhushhushhushhush",
        "timeout, 0s",
        "timeout, 31s",
        "concurrency, 0"
    })
    void aBadOneIsNamedAndNotQuoted(String name, String value) {
        values.put(name, value);

        assertThatExceptionOfType(BindException.class).isThrownBy(this::bind).satisfies(refusal -> {
            StringWriter trace = new StringWriter();
            refusal.printStackTrace(new PrintWriter(trace));
            assertThat(trace.toString())
                    .containsIgnoringCase("TIDELINE_WEBHOOK_" + name)
                    .doesNotContain("hush");
            assertThat(refusal.getProperty())
                    .as("what Spring's report would quote")
                    .isNull();
        });
    }

    private WebhookSettings bind() {
        Map<String, String> properties = new HashMap<>();
        values.forEach((name, value) -> properties.put("tideline.webhook." + name, value));
        return new Binder(new MapConfigurationPropertySource(properties))
                .bindOrCreate("tideline.webhook", WebhookSettings.class);
    }
}
