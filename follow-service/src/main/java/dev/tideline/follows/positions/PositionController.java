package dev.tideline.follows.positions;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.requests.SentValues;
import dev.tideline.follows.users.Users;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** The routes that save and show a user's reading position. */
@RestController
@RequestMapping(path = "/users/me/position", produces = APPLICATION_JSON_VALUE)
class PositionController {
    /** A field that was left out is null, and one that was sent as {@code null} is a node that says so. */
    record Body(@Nullable JsonNode at, @Nullable JsonNode seen) {}

    private final Users users;
    private final Positions positions;

    PositionController(Users users, Positions positions) {
        this.users = users;
        this.positions = positions;
    }

    @GetMapping
    Position get(@AuthenticationPrincipal Caller caller) {
        return positions.of(List.of(users.signedIn(caller).userId())).stream()
                .map(Positions.Entry::position)
                .findAny()
                .orElse(Position.NONE);
    }

    @PutMapping
    Position save(@AuthenticationPrincipal Caller caller, @RequestBody Body body) {
        UserId me = users.signedIn(caller).userId();
        return positions.save(me, new Position(idIn("at", body.at()), idIn("seen", body.seen())), body.at() == null);
    }

    private static @Nullable PostId idIn(String field, @Nullable JsonNode sent) {
        if (sent == null || SentValues.isUnset(sent)) {
            return null;
        }
        if (!sent.isString() && !sent.isIntegralNumber()) {
            throw Problem.badId(field);
        }
        try {
            return PostId.parse(sent.asString());
        } catch (NumberFormatException e) {
            throw Problem.badId(field);
        }
    }
}
