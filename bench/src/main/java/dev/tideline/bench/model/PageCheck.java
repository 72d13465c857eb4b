package dev.tideline.bench.model;

import dev.tideline.common.ids.PostId;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.function.LongPredicate;
import tools.jackson.core.JacksonException;

/**
 * Checks a reader's first page against the model. The only freedom it has is to lack posts that may still have been on
 * their way: those above both its own {@code newer} and all that was known to be delivered before it was asked for.
 */
public final class PageCheck {
    private PageCheck() {}

    /** What is wrong with the page, if anything. */
    public static Optional<String> flawIn(byte[] json, int reader, long delivered, Model model) {
        try {
            return flawIn(Page.parse(json), reader, delivered, model);
        } catch (JacksonException e) {
            return Optional.of("it is not a page: " + e.getOriginalMessage());
        }
    }

    private static Optional<String> flawIn(Page page, int reader, long delivered, Model model) {
        LongPredicate isDue = id -> id <= Math.max(delivered, page.newer().value());
        PrimitiveIterator.OfLong feed = model.feedOf(reader).iterator();
        for (Page.Post shown : page.posts()) {
            long id = shown.id().value();
            long expected = skipWhile(feed, other -> other > id && !isDue.test(other));
            if (expected > id) {
                return Optional.of("it lacks post " + expected);
            }
            if (expected < id) {
                return Optional.of("post " + id + " does not belong at its place");
            }
            Page.Post truth = Page.Post.of(model.post(id));
            if (!shown.equals(truth)) {
                return Optional.of("it shows " + shown + " in place of " + truth);
            }
        }
        return flawAtTheEnd(page, feed, isDue);
    }

    private static Optional<String> flawAtTheEnd(Page page, PrimitiveIterator.OfLong rest, LongPredicate isDue) {
        int size = page.posts().size();
        PostId next = page.next();
        if (size > Page.SIZE || (next != null && size < Page.SIZE)) {
            return Optional.of("it has " + size + " posts");
        }
        if (next == null) {
            long left = skipWhile(rest, isDue.negate());
            return left == 0 ? Optional.empty() : Optional.of("it ends the feed before post " + left);
        }
        return rest.hasNext() && next.equals(page.posts().get(size - 1).id())
                ? Optional.empty()
                : Optional.of("its next is " + next);
    }

    /** Takes and returns the first ID that is not to be skipped, or 0 if there is none. */
    private static long skipWhile(PrimitiveIterator.OfLong ids, LongPredicate skip) {
        while (ids.hasNext()) {
            long id = ids.nextLong();
            if (!skip.test(id)) {
                return id;
            }
        }
        return 0;
    }
}
