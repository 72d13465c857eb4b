package dev.tideline.common.overload;

import dev.tideline.common.auth.AuthConfiguration;
import dev.tideline.common.auth.Senders;
import dev.tideline.common.requests.RequestLimits;
import dev.tideline.common.requests.RequestsConfiguration;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.DispatcherType;
import org.apache.coyote.ProtocolHandler;
import org.apache.tomcat.util.threads.VirtualThreadExecutor;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.servlet.FilterRegistration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.web.filter.CorsFilter;

/** Installs what protects a service from too many requests and from slow clients. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties({LoadSettings.class, UserLoadSettings.class, Deadlines.class})
@Import({RequestsConfiguration.class, AuthConfiguration.class, UserLines.class, Ticker.class})
public class OverloadConfiguration {
    private static final int MOST_QUEUED_ARRIVALS = 1_000;

    /** Clients that stall may hold a quarter of the heap between them. */
    @Bean
    Watchdog watchdog(MeterRegistry meters) {
        return new Watchdog(Runtime.getRuntime().maxMemory() / 4, meters);
    }

    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> watchedConnections(
            Watchdog watchdog, Deadlines deadlines) {
        return tomcat -> {
            tomcat.setProtocol(WatchedProtocol.class.getName());
            tomcat.addProtocolHandlerCustomizers(
                    (WatchedProtocol http) -> http.watchWith(watchdog, deadlines.request()));
            tomcat.addContextValves(new Connection.Valve());
        };
    }

    @Bean
    @FilterRegistration(
            order = Ordered.HIGHEST_PRECEDENCE,
            dispatcherTypes = {DispatcherType.REQUEST, DispatcherType.ASYNC})
    AdmissionFilter admission(
            Senders senders,
            UserLines lines,
            LoadSettings load,
            Deadlines deadlines,
            RequestLimits limits,
            CorsFilter crossOrigin,
            MeterRegistry meters) {
        return new AdmissionFilter(senders, lines, load, deadlines, limits, crossOrigin, meters);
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
