package dev.tideline.common.auth;

import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;

/** Makes filter chains that know callers by a bearer token and nothing else: no session, no cookie. */
final class BearerTokens {
    private BearerTokens() {}

    static SecurityFilterChain require(HttpSecurity http, AuthenticationManager tokens) {
        Refusals refusals = new Refusals();
        return http.csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .exceptionHandling(failures -> failures.authenticationEntryPoint(refusals))
                .oauth2ResourceServer(server ->
                        server.authenticationManagerResolver(request -> tokens).authenticationEntryPoint(refusals))
                .authorizeHttpRequests(routes -> routes.anyRequest().authenticated())
                .build();
    }
}
