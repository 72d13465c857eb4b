package dev.tideline.common.ratelimits;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.redis.RedisConfiguration;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Counts each request that comes with a user's token, before its body is read. A server key has no limit. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(RateLimitSettings.class)
@Import({RedisConfiguration.class, RateLimits.class})
public class RateLimitsConfiguration implements WebMvcConfigurer, HandlerInterceptor {
    private final RateLimits limits;
    private final RateLimitSettings settings;

    RateLimitsConfiguration(RateLimits limits, RateLimitSettings settings) {
        this.limits = limits;
        this.settings = settings;
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        if (settings.enabled()) {
            registry.addInterceptor(this);
        }
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        Authentication signedIn = SecurityContextHolder.getContext().getAuthentication();
        if (signedIn != null && signedIn.getPrincipal() instanceof Caller caller && !caller.byServer()) {
            switch (request.getMethod()) {
                case "GET", "HEAD" -> limits.countRead(caller.identity());
                default -> limits.countWrite(caller.identity());
            }
        }
        return true;
    }
}
