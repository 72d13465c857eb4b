package dev.tideline.common.problems;

import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;

/**
 * Gives errors on the management port the same form as the API's. The management port has a web server of its own,
 * which Spring Boot configures from {@code META-INF/spring}.
 */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
class ManagementProblems {
    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> managementProblemValve() {
        return ProblemValve::addTo;
    }
}
