package dev.tideline.follows.feeds;

import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.people.Profile;
import dev.tideline.common.people.Viewer;
import dev.tideline.follows.pulling.PulledAuthors;
import dev.tideline.follows.users.User;
import dev.tideline.follows.users.Users;
import java.util.List;
import java.util.Set;
import org.springframework.web.bind.annotation.RestController;

@RestController
class InternalPeopleController implements PeopleApi {
    private final Users users;
    private final Viewers viewers;
    private final Audiences audiences;
    private final PulledAuthors pulled;
    private final LastReads lastReads;

    InternalPeopleController(
            Users users, Viewers viewers, Audiences audiences, PulledAuthors pulled, LastReads lastReads) {
        this.users = users;
        this.viewers = viewers;
        this.audiences = audiences;
        this.pulled = pulled;
        this.lastReads = lastReads;
    }

    @Override
    public List<Viewer> viewers(Set<Identity> identities) {
        return viewers.findAll(identities);
    }

    @Override
    public List<Profile> profiles(Set<UserId> ids) {
        return users.findAllById(ids.stream().map(UserId::value).toList()).stream()
                .map(User::profile)
                .toList();
    }

    @Override
    public Followees followees(UserId id) {
        return viewers.followees(id);
    }

    @Override
    public Audience audience(UserId id, int largeAbove) {
        return audiences.of(id, largeAbove);
    }

    @Override
    public List<Chunk> chunks(UserId id, int size) {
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
    public List<RecentReader> recentReaders(RecentReader below, int limit) {
        return lastReads.below(below, limit);
    }
}
