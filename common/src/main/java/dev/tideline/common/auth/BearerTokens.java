package dev.tideline.common.auth;

import dev.tideline.common.problems.Problem;
import dev.tideline.common.problems.ProblemReply;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authentication.InsufficientAuthenticationException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.header.HeaderWriter;
import org.springframework.security.web.header.writers.HstsHeaderWriter;
import org.springframework.security.web.util.matcher.RequestMatcher;

/**
 * The security filter, which identifies a caller by the bearer token and nothing else. There is no session, cookie or
 * login to look after, so this one filter is the whole chain. Spring Security's usual dozen would cost about as much as
 * building a page.
 */
final class BearerTokens implements Filter {
    private static final String SCHEME = "Bearer ";

    /** Says who shows a token. It refuses with an {@link AuthenticationException} for a 401, or else a problem. */
    interface Gate {
        Object admit(String token, HttpServletRequest request);
    }

    private final Gate gate;
    private final Refusals refusals = new Refusals();
    private final HeaderWriter onlyOverTls = new HstsHeaderWriter();

    private BearerTokens(Gate gate) {
        this.gate = gate;
    }

    static SecurityFilterChain require(RequestMatcher routes, Gate gate, Filter... behind) {
        return new DefaultSecurityFilterChain(
                routes,
                Stream.concat(Stream.of(new BearerTokens(gate)), Stream.of(behind))
                        .toList());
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
            String token = tokenIn(request)
                    .orElseThrow(() -> new InsufficientAuthenticationException("There is no bearer token"));
            Object who = gate.admit(token, request);
            SecurityContextHolder.setContext(
                    new SecurityContextImpl(UsernamePasswordAuthenticationToken.authenticated(who, null, List.of())));
            return true;
        } catch (AuthenticationException e) {
            refusals.commence(request, response, e);
            return false;
        } catch (Problem refusal) {
            ProblemReply.send(refusal, response);
            return false;
        }
    }

    static Optional<String> tokenIn(HttpServletRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        String token = header != null && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                ? header.substring(SCHEME.length()).strip()
                : "";
        return token.isEmpty() ? Optional.empty() : Optional.of(token);
    }
}
