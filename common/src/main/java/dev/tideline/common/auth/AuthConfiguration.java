package dev.tideline.common.auth;

import dev.tideline.common.internal.InternalSettings;
import java.time.Clock;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;

@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties({AuthSettings.class, InternalSettings.class})
public class AuthConfiguration {

    @Bean
    @Order(1)
    SecurityFilterChain internalRoutes(HttpSecurity http, InternalSettings settings) {
        return bearerOnly(http.securityMatcher("/internal/**"), new ServiceCredential(settings))
                .authorizeHttpRequests(routes -> routes.anyRequest().authenticated())
                .build();
    }

    /** {@code /actuator} exists only on the management port, which is private. */
    @Bean
    @Order(2)
    SecurityFilterChain publicRoutes(HttpSecurity http, AuthSettings settings, Clock clock) {
        return bearerOnly(http, new UserTokens(settings, clock))
                .authorizeHttpRequests(routes -> routes.requestMatchers("/livez", "/readyz", "/actuator/**")
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .build();
    }

    private static HttpSecurity bearerOnly(HttpSecurity http, AuthenticationManager tokens) {
        Refusals refusals = new Refusals();
        return http.csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .exceptionHandling(failures -> failures.authenticationEntryPoint(refusals))
                .oauth2ResourceServer(server ->
                        server.authenticationManagerResolver(request -> tokens).authenticationEntryPoint(refusals));
    }
}
