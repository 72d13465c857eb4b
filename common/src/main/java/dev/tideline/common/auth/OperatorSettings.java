package dev.tideline.common.auth;

import dev.tideline.common.internal.InternalSettings;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Who may give commands on the management port.
 *
 * @param credential the secret behind the commands; while it is empty, all commands are refused
 */
@ConfigurationProperties("tideline.operator")
record OperatorSettings(@DefaultValue("") String credential) {
    OperatorSettings {
        if (!credential.isEmpty()) {
            InternalSettings.checkCredential("TIDELINE_OPERATOR_CREDENTIAL", credential);
        }
    }

    @Override
    public String toString() {
        return "OperatorSettings[credential hidden]";
    }
}
