package dev.tideline.fanout.followers;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi.Chunk;
import java.util.List;
import org.springframework.stereotype.Component;

/** @deprecated an audience is cut anew for each post */
@Deprecated
@Component
public class SteadyChunks {

    SteadyChunks() {}

    public List<Chunk> inPlaceOf(UserId author, List<Chunk> fresh) {
        return fresh;
    }
}
