package dev.tideline.common.problems;

import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Makes every error of a service a problem reply, as in RFC 9457. */
@Configuration(proxyBeanMethods = false)
@Import(ProblemAdvice.class)
public class ProblemsConfiguration {

    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> problemValve() {
        return ProblemValve::addTo;
    }
}
