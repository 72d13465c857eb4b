package dev.tideline.common.requests;

import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.apache.tomcat.util.buf.MessageBytes;
import org.apache.tomcat.util.http.MimeHeaders;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.http.HttpHeaders;

/** Replies are UTF-8 also where {@link RequestsConfiguration} does not reach: on management ports, and the worker's. */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
public class ManagementRequests {
    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset\\s*=[^,;]*");

    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> anyCharset() {
        return tomcat -> tomcat.addContextValves(new ValveBase(true) {
            @Override
            public void invoke(Request request, Response response) throws IOException, ServletException {
                dropAcceptedCharsets(request.getCoyoteRequest().getMimeHeaders());
                getNext().invoke(request, response);
            }
        });
    }

    private static void dropAcceptedCharsets(MimeHeaders headers) {
        for (int i = 0; i < headers.size(); i++) {
            if (headers.getName(i).equalsIgnoreCase(HttpHeaders.ACCEPT)) {
                MessageBytes accepted = headers.getValue(i);
                accepted.setString(CHARSET.matcher(accepted.toString()).replaceAll(""));
            }
        }
    }
}
