package dev.tideline.common.ids;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;

/** Stands for a token's issuer and subject in keys, events and internal calls, without revealing them. */
public record Identity(@JsonValue String digest) {

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Identity {}

    public static Identity of(String issuer, String subject) {
        return new Identity(Digests.of(List.of(issuer, subject)));
    }
}
