package dev.tideline.follows.feeds;

import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.images.ImageUrls;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.people.Profile;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.requests.Fields;
import dev.tideline.follows.activity.LastReads;
import dev.tideline.follows.deletion.DeletedAccounts;
import dev.tideline.follows.deletion.RelationErasure;
import dev.tideline.follows.pulling.PulledAuthors;
import dev.tideline.follows.users.User;
import dev.tideline.follows.users.Users;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.RestController;

/** Serves {@link PeopleApi} to the other services. */
@RestController
class InternalPeopleController implements PeopleApi {
    private final Users users;
    private final Viewers viewers;
    private final Audiences audiences;
    private final PulledAuthors pulled;
    private final LastReads lastReads;
    private final DeletedAccounts deleted;
    private final RelationErasure erasure;
    private final ImageUrls urls;

    InternalPeopleController(
            Users users,
            Viewers viewers,
            Audiences audiences,
            PulledAuthors pulled,
            LastReads lastReads,
            DeletedAccounts deleted,
            RelationErasure erasure,
            ImageUrls urls) {
        this.users = users;
        this.viewers = viewers;
        this.audiences = audiences;
        this.pulled = pulled;
        this.lastReads = lastReads;
        this.deleted = deleted;
        this.erasure = erasure;
        this.urls = urls;
    }

    @Override
    public List<Viewer> viewers(Set<Identity> identities) {
        return viewers.findWhole(checked(identities));
    }

    @Override
    public List<Viewer> boundedViewers(Set<Identity> identities) {
        return viewers.findBounded(checked(identities));
    }

    @Override
    public Set<UserId> blockers(UserId id, Set<UserId> among) {
        return viewers.blockers(id, among);
    }

    @Override
    public List<Profile> profiles(Set<UserId> ids) {
        return authors(ids).stream()
                .filter(author -> !author.isSuspended() && !author.fields().isPrivate())
                .toList();
    }

    @Override
    public List<Profile> authors(Set<UserId> ids) {
        return usersOf(ids)
                .map(user -> user.profile(urls).withSuspension(user.isSuspended()))
                .toList();
    }

    @Override
    public Set<String> avatars(Set<UserId> ids) {
        return usersOf(ids).flatMap(user -> Stream.ofNullable(user.avatar())).collect(Collectors.toSet());
    }

    @Override
    public Set<UserId> mutuals(UserId id, Set<UserId> among) {
        return viewers.mutuals(id, among);
    }

    @Override
    public Followees followees(UserId id) {
        return followeesOfEach(List.of(id)).get(0);
    }

    @Override
    public List<Followees> followeesOfEach(List<UserId> ids) {
        ids.forEach(id -> Fields.checkPresent("ids", id));
        return viewers.followeesOfEach(ids);
    }

    @Override
    public Audience audience(UserId id, int largeAbove) {
        return audienceOfEach(List.of(id), largeAbove).get(0);
    }

    @Override
    public List<Audience> audienceOfEach(List<UserId> ids, int largeAbove) {
        ids.forEach(id -> Fields.checkPresent("ids", id));
        Fields.checkAtLeast("largeAbove", largeAbove, -1); // With -1, even an empty audience is large.
        return audiences.ofNewPosts(ids, largeAbove);
    }

    @Override
    public List<Chunk> chunks(UserId id, int size) {
        Fields.checkAtLeast("size", size, 1);
        return audiences.chunks(id, size);
    }

    @Override
    public long[] followers(UserId id, long from, long until) {
        return audiences.followers(id, from, until);
    }

    @Override
    public void finishResuming(UserId id, long attempt) {
        pulled.finishResuming(id, attempt);
    }

    @Override
    public Set<UserId> pulledAuthors() {
        return pulled.all();
    }

    @Override
    public void noteRead(UserId id) {
        lastReads.note(id);
    }

    @Override
    public void noteReads(Set<UserId> ids) {
        lastReads.noteAll(ids);
    }

    @Override
    public List<RecentReader> recentReaders(RecentReader below, int limit) {
        Fields.checkPresent("id", below.id());
        Fields.checkPresent("read_at", below.readAt());
        Fields.checkAtLeast("limit", limit, 0);
        if (!RecentReader.isInRange(below.readAt())) {
            throw Problem.badField("read_at", Problem.Flaw.OUT_OF_RANGE, "must be in the years 1970 to 9999");
        }
        return lastReads.below(below, limit);
    }

    @Override
    public List<UserId> deletedUsers() {
        return deleted.list();
    }

    @Override
    public boolean eraseSome(UserId id) {
        return erasure.eraseSome(id);
    }

    @Override
    public void finishErasing(UserId id) {
        deleted.forget(id);
    }

    private static Set<Identity> checked(Set<Identity> identities) {
        identities.forEach(identity -> Fields.checkStorable("identity", identity.digest()));
        return identities;
    }

    private Stream<User> usersOf(Set<UserId> ids) {
        return users.findAllById(ids.stream().map(UserId::value).toList()).stream();
    }
}
