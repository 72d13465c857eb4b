package dev.tideline.common.auth;

import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.web.SecurityFilterChain;

/** {@code /actuator} exists only on the management port. Health and metrics are open there, and commands are not. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(OperatorSettings.class)
public class ManagementAuthConfiguration {
    @Bean
    @Order(0)
    SecurityFilterChain probesAndMetrics(HttpSecurity http) {
        return http.securityMatcher("/livez", "/readyz", "/actuator/health/**", "/actuator/prometheus")
                .csrf(AbstractHttpConfigurer::disable)
                .build();
    }

    @Bean
    @Order(1)
    SecurityFilterChain commands(HttpSecurity http, OperatorSettings settings) {
        return BearerTokens.require(
                http.securityMatcher("/actuator/**"),
                new SharedSecret(
                        settings.credential(), "Commands need the credential set as TIDELINE_OPERATOR_CREDENTIAL"));
    }
}
