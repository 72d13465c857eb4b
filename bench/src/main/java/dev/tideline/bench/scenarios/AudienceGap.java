package dev.tideline.bench.scenarios;

import dev.tideline.bench.cpu.Cost;
import java.util.List;

/**
 * How a post to a usual audience differs from one to a small audience. All three costs are taken at one rate, and the
 * usual one both before and after, which cancels what the compilers gain meanwhile.
 *
 * @param followers how many more followers it has
 * @param inserts how many more of them have a feed
 */
record AudienceGap(Cost before, Cost toFew, Cost after, double followers, double inserts) {
    /** Goes on from the cost of posts by the posting authors, which has just been measured. */
    static AudienceGap after(Cost toMany, Stage stage) {
        Writes few = new Writes(stage, stage.cast.smallAuthors());
        Cost toFew = stage.measureAt(toMany.rate(), few.as(toMany.name().replace("many", "few")));
        Writes many = new Writes(stage, stage.cast.posters());
        Cost again = stage.measureAt(toMany.rate(), many.as(toMany.name() + ", again"));
        return new AudienceGap(
                toMany,
                toFew,
                again,
                many.followersAPost() - few.followersAPost(),
                many.insertsAPost() - few.insertsAPost());
    }

    double microsOf(List<String> processes) {
        return (before.microsOf(processes) + after.microsOf(processes)) / 2 - toFew.microsOf(processes);
    }
}
