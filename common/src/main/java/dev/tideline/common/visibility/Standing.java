package dev.tideline.common.visibility;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.ReadyProfile;
import dev.tideline.common.people.Viewer;
import org.apiguardian.api.API;

/**
 * How the viewer stands to one user, and whether he is private or suspended: the facts from which {@link Visibility}
 * decides.
 */
@API(status = INTERNAL)
public record Standing(
        boolean isSelf,
        boolean follows,
        boolean mutes,
        boolean blocks,
        boolean isBlocked,
        boolean isPrivate,
        boolean isSuspended) {
    /** Where the viewer does not list her blockers, it takes a stranger for one. {@code Lookups} can tell. */
    public static Standing of(Viewer viewer, ReadyProfile other) {
        return of(viewer, other.profile().id(), other.isPrivate(), other.isSuspended());
    }

    static Standing of(Viewer viewer, UserId other, boolean isPrivate, boolean isSuspended) {
        return new Standing(
                viewer.id().equals(other),
                viewer.followees().contains(other),
                viewer.muted().contains(other),
                viewer.blocking().contains(other),
                viewer.mayBeBlockedBy(other),
                isPrivate,
                isSuspended);
    }
}
