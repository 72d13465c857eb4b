package dev.tideline.common.overload;

import dev.tideline.common.requests.RequestsConfiguration;
import io.micrometer.core.instrument.MeterRegistry;
import org.apache.coyote.ProtocolHandler;
import org.apache.tomcat.util.threads.VirtualThreadExecutor;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.web.filter.CorsFilter;

@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(LoadSettings.class)
@Import(RequestsConfiguration.class)
public class OverloadConfiguration {
    private static final int MOST_QUEUED_ARRIVALS = 1_000;

    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> shedding(
            LoadSettings settings, CorsFilter crossOrigin, MeterRegistry meters) {
        return tomcat -> tomcat.addContextValves(new LoadSheddingValve(settings, crossOrigin, meters));
    }

    /** Comes after Spring Boot has chosen the threads. */
    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> arrivals() {
        return tomcat -> tomcat.addProtocolHandlerCustomizers((ProtocolHandler http) -> {
            if (http.getExecutor() instanceof VirtualThreadExecutor threads) {
                http.setExecutor(new PacedExecutor(threads, MOST_QUEUED_ARRIVALS));
            }
        });
    }
}
