package dev.tideline.common.requests;

import com.fasterxml.jackson.annotation.Nulls;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.problems.ProblemsConfiguration;
import java.util.List;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.boot.web.servlet.FilterRegistration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.format.FormatterRegistry;
import org.springframework.http.MediaType;
import org.springframework.web.accept.ContentNegotiationStrategy;
import org.springframework.web.accept.HeaderContentNegotiationStrategy;
import org.springframework.web.filter.CorsFilter;
import org.springframework.web.filter.UrlHandlerFilter;
import org.springframework.web.servlet.config.annotation.ContentNegotiationConfigurer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.type.LogicalType;

/** Sets up how the public routes read requests and write replies. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties({RequestLimits.class, CorsSettings.class})
@Import({BodyGuard.class, ProblemsConfiguration.class})
public class RequestsConfiguration implements WebMvcConfigurer {

    /** An empty parameter, as in {@code ?before=}, is an absent one. */
    @SuppressWarnings("NullAway") // A converter may return null, which NullAway cannot see in a type argument.
    @Override
    public void addFormatters(FormatterRegistry registry) {
        registry.addConverter(String.class, PostId.class, text -> text.isEmpty() ? null : PostId.parse(text));
        registry.addConverter(String.class, UserId.class, UserId::parse);
    }

    /** Replies are always UTF-8. Asked for another charset, Spring would run the request and then fail to answer. */
    @Override
    public void configureContentNegotiation(ContentNegotiationConfigurer negotiation) {
        ContentNegotiationStrategy header = new HeaderContentNegotiationStrategy();
        negotiation.strategies(List.of(request -> header.resolveMediaTypes(request).stream()
                .map(type -> type.getParameters().isEmpty()
                        ? type
                        : new MediaType(type.getType(), type.getSubtype()).copyQualityValue(type))
                .toList()));
    }

    /**
     * Refuses what could only be guessed at: a repeated field, a null in a list, or a number where text belongs (1.10
     * is not "1.1").
     */
    @Bean
    JsonMapperBuilderCustomizer noGuessing() {
        return json -> json.enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .changeDefaultNullHandling(nulls -> nulls.withContentNulls(Nulls.FAIL))
                .withCoercionConfig(
                        LogicalType.Textual,
                        text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail));
    }

    /** Ahead of the token check: a preflight has no token, and a page must be able to read a 401. */
    @Bean
    @FilterRegistration(order = Ordered.HIGHEST_PRECEDENCE + 2)
    CorsFilter crossOrigin(CorsSettings settings) {
        return new CorsFilter(new CrossOrigin(settings));
    }

    @Bean
    @FilterRegistration(order = Ordered.HIGHEST_PRECEDENCE + 1)
    UrlHandlerFilter ignoreTrailingSlash() {
        return UrlHandlerFilter.trailingSlashHandler("/**").wrapRequest().build();
    }
}
