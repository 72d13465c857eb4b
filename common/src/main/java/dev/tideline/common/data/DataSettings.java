package dev.tideline.common.data;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Who may write an app's own {@code data}.
 *
 * @param fromUsers whether a user's own token may write {@code data}; a server key always may
 */
@ConfigurationProperties("tideline.data")
record DataSettings(@DefaultValue("true") boolean fromUsers) {}
