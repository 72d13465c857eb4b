package dev.tideline.common.redis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionTest {

    @ParameterizedTest
    @CsvSource({
        "redis_version:6.2.14, false",
        "redis_version:7.0.0, true",
        "redis_version:10.1.0, true",
        "unknown, false"
    })
    void onlyRedis7AndLaterAreTrustedToTrackKeys(String version, boolean isTrusted) {
        assertThat(Connection.isRedis7OrLater("# Server\r\n" + version + "\r\nos:Linux 7.0\r\n"))
                .isEqualTo(isTrusted);
    }
}
