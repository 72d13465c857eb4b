package dev.tideline.follows.suspension;

import dev.tideline.common.auth.Subjects;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The routes by which an app's backend suspends people and lifts their suspensions. */
@RestController
@RequestMapping("/admin/suspensions")
@ResponseStatus(HttpStatus.NO_CONTENT)
class SuspensionsController {
    private final Suspensions suspensions;

    SuspensionsController(Suspensions suspensions) {
        this.suspensions = suspensions;
    }

    @PutMapping
    void suspend(HttpServletRequest request) {
        suspensions.suspend(Subjects.namedIn(request));
    }

    @DeleteMapping
    void lift(HttpServletRequest request) {
        suspensions.lift(Subjects.namedIn(request));
    }
}
