package dev.tideline.bench.encodings;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.tideline.common.cache.Packer;
import dev.tideline.common.cache.Unpacker;
import dev.tideline.common.data.AppData;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.PostCodec;
import dev.tideline.common.people.Profile;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostFields;
import dev.tideline.common.posts.PostReply;
import dev.tideline.common.posts.StoredKind;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** A form that is read back into a {@link Post}, which is then rendered and written as the product does it. */
public final class Decoded implements Encoding {
    static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .build();

    private final Function<Post, byte[]> write;
    private final Function<byte[], Post> read;

    private Decoded(Function<Post, byte[]> write, Function<byte[], Post> read) {
        this.write = write;
        this.read = read;
    }

    /** The product's own. */
    public static Encoding compact() {
        PostCodec codec = new PostCodec();
        return new Decoded(
                post -> {
                    Packer out = new Packer();
                    codec.write(post, out);
                    return out.toBytes();
                },
                bytes -> codec.read(new Unpacker(bytes, 0)));
    }

    /** With every class registered, and no pool: one thread uses it. */
    public static Encoding kryo() {
        Kryo kryo = new Kryo();
        Stream.of(
                        Post.class,
                        PostId.class,
                        UserId.class,
                        PostFields.class,
                        AppData.class,
                        Instant.class,
                        List.of().getClass())
                .forEach(kryo::register);
        kryo.register(StoredKind.class, new KindSerializer());
        return new Decoded(
                post -> {
                    Output out = new Output(256, -1);
                    kryo.writeObject(out, post);
                    return out.toBytes();
                },
                bytes -> kryo.readObject(new Input(bytes), Post.class));
    }

    @Override
    public byte[] store(Post post) {
        return write.apply(post);
    }

    @Override
    public byte[] reply(List<byte[]> stored, Profile author) {
        return JSON.writeValueAsBytes(stored.stream()
                .map(read)
                .map(post -> PostReply.of(post, author))
                .toList());
    }

    /** Leaves out the parsed kind, as the product does. */
    private static final class KindSerializer extends Serializer<StoredKind> {
        @Override
        public void write(Kryo kryo, Output out, StoredKind kind) {
            out.writeString(kind.name());
            out.writeString(kind.details());
        }

        @Override
        public StoredKind read(Kryo kryo, Input in, Class<? extends StoredKind> type) {
            return new StoredKind(in.readString(), in.readString());
        }
    }
}
