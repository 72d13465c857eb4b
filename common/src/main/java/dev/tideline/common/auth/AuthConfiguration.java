package dev.tideline.common.auth;

import dev.tideline.common.internal.InternalSettings;
import java.time.Clock;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;

/** Guards the routes for apps and for other services. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties({AuthSettings.class, InternalSettings.class})
@Import(ManagementAuthConfiguration.class)
public class AuthConfiguration {
    @Bean
    @Order(2)
    SecurityFilterChain internalRoutes(HttpSecurity http, InternalSettings settings) {
        return BearerTokens.require(
                http.securityMatcher("/internal/**"),
                new SharedSecret(settings.credential(), "Internal routes need the service credential"));
    }

    @Bean
    @Order(3)
    SecurityFilterChain publicRoutes(HttpSecurity http, AuthSettings settings, Clock clock) {
        return BearerTokens.require(http, new UserTokens(settings, clock));
    }
}
