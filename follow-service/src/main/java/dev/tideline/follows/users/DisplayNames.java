package dev.tideline.follows.users;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.requests.Fields;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import org.springframework.util.unit.DataSize;

/** The rules of the name that is shown beside a handle. */
@API(status = INTERNAL)
public final class DisplayNames {
    private static final int MOST_CHARACTERS = 100;
    private static final DataSize MOST_BYTES = DataSize.ofKilobytes(4);

    private DisplayNames() {}

    /** Null for an unset one. */
    public static @Nullable String checked(@Nullable String sent) {
        return Fields.text("display_name", sent, MOST_CHARACTERS, MOST_BYTES);
    }
}
