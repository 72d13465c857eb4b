package dev.tideline.common.lookups;

import dev.tideline.common.cache.Codec;
import dev.tideline.common.cache.Packer;
import dev.tideline.common.cache.Unpacker;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Profile;

final class ProfileCodec implements Codec<Profile> {
    static final int FORMAT = 2;

    @Override
    public void write(Profile profile, Packer out) {
        out.number(profile.id().value())
                .text(profile.handle())
                .text(profile.displayName())
                .text(profile.avatarUrl());
    }

    @Override
    public Profile read(Unpacker in) {
        return new Profile(new UserId(in.number()), in.text(), in.optionalText(), in.optionalText());
    }
}
