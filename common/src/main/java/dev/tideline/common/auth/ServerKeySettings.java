package dev.tideline.common.auth;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Who may sign in as an app's backend.
 *
 * @param keys the secrets of an app's backend; several, so that one can be replaced while another works
 */
@ConfigurationProperties("tideline.server")
record ServerKeySettings(@DefaultValue List<String> keys) {
    @Override
    public String toString() {
        return "ServerKeySettings[keys hidden]";
    }
}
