package dev.tideline.bench.model;

import dev.tideline.common.ids.PostId;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.function.LongPredicate;
import tools.jackson.core.JacksonException;

/**
 * Checks a page against the model. Its only freedom is about writes that may still have been on their way when it was
 * asked for, which the {@link Ledger} tells.
 */
public final class PageCheck {
    private PageCheck() {}

    /** What is wrong with the page, if anything. */
    public static Optional<String> flawIn(byte[] json, Request request, Model model) {
        try {
            return flawIn(Page.parse(json), request, model);
        } catch (JacksonException e) {
            return Optional.of("it is not a page: " + e.getOriginalMessage());
        }
    }

    private static Optional<String> flawIn(Page page, Request request, Model model) {
        LongPredicate isDue = id -> model.isDue(id, request, page.newer());
        PrimitiveIterator.OfLong feed = model.feedFor(request).iterator();
        for (Page.Post shown : page.posts()) {
            long id = shown.id().value();
            long expected = skipWhile(feed, other -> other > id && !isDue.test(other));
            if (expected > id) {
                String why = expected <= page.newer().value() ? ", which its newer has passed" : "";
                return Optional.of("it lacks post " + expected + why);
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
