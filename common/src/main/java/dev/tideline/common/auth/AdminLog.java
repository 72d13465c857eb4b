package dev.tideline.common.auth;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;

/** Logs each change under {@code /admin} with the key that made it. The query and the body may hold users' text. */
final class AdminLog extends HttpFilter {
    private static final Logger log = LoggerFactory.getLogger(AdminLog.class);
    private static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS");

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain rest)
            throws IOException, ServletException {
        Authentication signedIn =
                requireNonNull(SecurityContextHolder.getContext().getAuthentication());
        rest.doFilter(request, response);
        if (!READS.contains(request.getMethod()) && signedIn.getPrincipal() instanceof ServerKeys.Key key) {
            log.info(
                    "Server key {} sent {} {}, and got {}",
                    key.label(),
                    request.getMethod(),
                    request.getRequestURI(),
                    response.getStatus());
        }
    }
}
