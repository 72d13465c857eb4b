package dev.tideline.common.auth;

import java.util.stream.Stream;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.StrictHttpFirewall;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.OrRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;

/** {@code /actuator} exists only on the management port. Health, metrics and the version are open there, and commands are not. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(OperatorSettings.class)
public class ManagementAuthConfiguration {
    @Bean
    @Order(0)
    SecurityFilterChain probesAndMetrics() {
        return new DefaultSecurityFilterChain(new OrRequestMatcher(
                Stream.of("/livez", "/readyz", "/actuator/health/**", "/actuator/info", "/actuator/prometheus")
                        .<RequestMatcher>map(PathPatternRequestMatcher::pathPattern)
                        .toList()));
    }

    @Bean
    @Order(1)
    SecurityFilterChain commands(OperatorSettings settings) {
        return BearerTokens.require(
                PathPatternRequestMatcher.pathPattern("/actuator/**"),
                new SharedSecret(
                        settings.credential(), "Commands need the credential set as TIDELINE_OPERATOR_CREDENTIAL"));
    }

    /** Keeps the checks on paths. Tomcat has refused control characters in headers already, and a token is long. */
    @Bean
    HttpFirewall firewall() {
        StrictHttpFirewall firewall = new StrictHttpFirewall();
        firewall.setAllowedHeaderNames(name -> true);
        firewall.setAllowedHeaderValues(value -> true);
        firewall.setAllowedParameterNames(name -> true); // One that no route knows is ignored.
        return firewall;
    }
}
