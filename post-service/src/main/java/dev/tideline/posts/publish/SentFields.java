package dev.tideline.posts.publish;

import static org.apiguardian.api.API.Status.INTERNAL;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.tideline.common.posts.PostFields;
import dev.tideline.common.requests.Change;
import java.util.function.UnaryOperator;
import org.apiguardian.api.API;

/**
 * The {@link PostFields} in a request: all of an edit, and a part of a new post. It is a class so that the body of a new
 * post can extend it, and is still read in one pass.
 */
@API(status = INTERNAL)
public class SentFields {
    @JsonProperty
    private Change text = Change.NONE;

    @JsonProperty
    private Change link = Change.NONE;

    /** Refuses a bad field now, and returns what the request makes of a post's fields. */
    public UnaryOperator<PostFields> check(PostLimits limits) {
        Change newText = text.checked(limits::checkText);
        Change newLink = link.checked(limits::checkLink);
        return old -> new PostFields(newText.applyTo(old.text()), newLink.applyTo(old.link()));
    }
}
