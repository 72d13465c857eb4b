package dev.tideline.bench.baseline;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** The ceiling for pages: the same bytes for everybody who has a token. */
@RestController
class FixedController {
    private volatile byte[] page = {};

    @PostMapping(BaselineService.FIXED)
    void set(InputStream body) throws IOException {
        page = body.readAllBytes();
    }

    @GetMapping(BaselineService.FIXED)
    void get(HttpServletResponse response) throws IOException {
        byte[] bytes = page;
        response.setContentType(APPLICATION_JSON_VALUE);
        response.setContentLength(bytes.length);
        response.getOutputStream().write(bytes);
    }
}
