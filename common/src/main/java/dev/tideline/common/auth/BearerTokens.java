package dev.tideline.common.auth;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.InsufficientAuthenticationException;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.oauth2.server.resource.authentication.BearerTokenAuthenticationToken;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.header.HeaderWriter;
import org.springframework.security.web.header.writers.HstsHeaderWriter;
import org.springframework.security.web.util.matcher.RequestMatcher;

/**
 * Knows callers by a bearer token and nothing else. With no session, cookie or login to look after, this one filter is
 * the whole chain: Spring Security's usual dozen would cost about as much as building a page.
 */
final class BearerTokens implements Filter {
    private static final String SCHEME = "Bearer ";

    private final AuthenticationManager tokens;
    private final Refusals refusals = new Refusals();
    private final HeaderWriter onlyOverTls = new HstsHeaderWriter();

    private BearerTokens(AuthenticationManager tokens) {
        this.tokens = tokens;
    }

    static SecurityFilterChain require(RequestMatcher routes, AuthenticationManager tokens) {
        return new DefaultSecurityFilterChain(routes, new BearerTokens(tokens));
    }

    /** Spring Security forgets the caller again when the request ends. */
    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain rest)
            throws IOException, ServletException {
        if (admit((HttpServletRequest) request, (HttpServletResponse) response)) {
            rest.doFilter(request, response);
        }
    }

    private boolean admit(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        response.setHeader("X-Content-Type-Options", "nosniff");
        onlyOverTls.writeHeaders(request, response);
        try {
            SecurityContextHolder.setContext(new SecurityContextImpl(tokens.authenticate(tokenIn(request))));
            return true;
        } catch (AuthenticationException e) {
            refusals.commence(request, response, e);
            return false;
        }
    }

    private static BearerTokenAuthenticationToken tokenIn(HttpServletRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        String token = header != null && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                ? header.substring(SCHEME.length()).strip()
                : "";
        if (token.isEmpty()) {
            throw new InsufficientAuthenticationException("There is no bearer token");
        }
        return new BearerTokenAuthenticationToken(token);
    }
}
