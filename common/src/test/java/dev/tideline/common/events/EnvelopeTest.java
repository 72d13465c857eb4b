package dev.tideline.common.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.records.Shape;
import dev.tideline.common.tracing.Traces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class EnvelopeTest {
    private static final Path RELEASES = Path.of("../system-tests/src/test/resources/releases");
    private static final PostId POST = new PostId(2247891234567890945L);
    private static final UserId USER = new UserId(7);
    private static final Identity IDENTITY = Identity.of("https://issuer.example", "alice");

    /** Stored events must stay readable: add to this list, and change nothing in it. */
    static Stream<Arguments> stored() {
        return Stream.of(
                arguments(
                        new Event.PostPublished(POST, USER),
                        "{'type':'post_published','post_id':'2247891234567890945','author_id':'7'}"),
                arguments(new Event.PostChanged(POST), "{'type':'post_changed','post_id':'2247891234567890945'}"),
                arguments(
                        new Event.ProfileChanged(USER, IDENTITY),
                        "{'type':'profile_changed','user_id':'7','identity':'3c772d40af9d8a254d0c09b9df134626'}"),
                arguments(
                        new Event.RelationsChanged(IDENTITY),
                        "{'type':'relations_changed','identity':'3c772d40af9d8a254d0c09b9df134626'}"),
                arguments(new Event.FollowersChanged(USER), "{'type':'followers_changed','author_id':'7'}"),
                arguments(new Event.PulledAuthorsChanged(USER), "{'type':'pulled_authors_changed','author_id':'7'}"),
                arguments(
                        new Event.FolloweesChanged(USER, 3),
                        "{'type':'followees_changed','reader_id':'7','version':3}"),
                arguments(
                        new Event.PostReleased(POST, USER),
                        "{'type':'post_released','post_id':'2247891234567890945','author_id':'7'}"),
                arguments(
                        new Event.ChunkCut(List.of(new PostId(5)), USER, 1, 9, true),
                        "{'type':'chunk_cut','post_ids':['5'],'author_id':'7','from':1,'until':9,'online_only':true}"),
                arguments(
                        new Event.PushResumed(USER, 3, 0),
                        "{'type':'push_resumed','author_id':'7','attempt':3,'from':0}"),
                arguments(
                        new Event.PostHeldBack(POST, USER),
                        "{'type':'post_held_back','post_id':'2247891234567890945','author_id':'7'}"),
                arguments(
                        new Event.AvatarReplaced(USER, "a.png"),
                        "{'type':'avatar_replaced','user_id':'7','image':'a.png'}"),
                arguments(
                        new Event.PostsImported(List.of(new Event.ImportedPost(new PostId(5), USER))),
                        "{'type':'posts_imported','posts':[{'post_id':'5','author_id':'7'}]}"),
                arguments(
                        new Event.PeopleImported(List.of(IDENTITY)),
                        "{'type':'people_imported','viewers':['3c772d40af9d8a254d0c09b9df134626']}"),
                arguments(
                        new Event.ImportChunkCut(List.of(new PostId(5)), USER, 1, 9),
                        "{'type':'import_chunk_cut','post_ids':['5'],'author_id':'7','from':1,'until':9}"),
                arguments(
                        new Event.PostChanged(new PostId(5), USER),
                        "{'type':'post_changed','post_id':'5','author_id':'7'}"),
                arguments(
                        new Event.ProfileChanged(USER, IDENTITY, true),
                        "{'type':'profile_changed','user_id':'7','identity':'3c772d40af9d8a254d0c09b9df134626','came_or_went':true}"),
                arguments(
                        new Event.RepostsChanged(List.of(new PostId(5)), List.of(USER)),
                        "{'type':'reposts_changed','originals':['5'],'reposters':['7']}"),
                arguments(new Event.FloorNeared(USER), "{'type':'floor_neared','reader_id':'7'}"));
    }

    @ParameterizedTest
    @MethodSource("stored")
    void anEventHasItsStoredForm(Event event, String json) {
        assertThat(Envelope.of(event, null).payload()).isEqualTo(json.replace('\'', '"'));
        assertThat(Envelope.open(bytes(json), Event.class)).isEqualTo(event);
    }

    @ParameterizedTest
    @MethodSource("stored")
    void anEventThatLacksARequiredFieldIsUnreadable(Event event) {
        ObjectNode whole = (ObjectNode)
                JsonMapper.shared().readTree(Envelope.of(event, null).payload());

        assertThat(Shape.of(event.getClass()).fields())
                .filteredOn(field -> !field.isNullable())
                .isNotEmpty()
                .allSatisfy(field -> {
                    for (JsonNode part : List.of(
                            whole.deepCopy().without(field.name()),
                            whole.deepCopy().putNull(field.name()))) {
                        assertThatThrownBy(() -> Envelope.open(bytes(part.toString()), Event.class))
                                .isInstanceOf(UnreadableEventException.class);
                    }
                });
    }

    @Test
    void everyTypeOfEventHasAStoredForm() {
        Set<Class<?>> sampled =
                stored().map(sample -> sample.get()[0].getClass()).collect(Collectors.toSet());

        assertThat(typesOf(Event.class)).isNotEmpty().allMatch(sampled::contains, "has a line in stored()");
    }

    /** What releases have really written to Kafka, as docs/compatibility.md describes. No worker parses a public event. */
    static Stream<JsonNode> released() throws IOException {
        try (Stream<Path> releases = Files.list(RELEASES)) {
            return releases.toList().stream()
                    .map(release -> JsonMapper.shared().readTree(release.resolve("events.json")))
                    .flatMap(JsonNode::valueStream)
                    .filter(record -> !record.required("topic").stringValue().equals(Lane.PUBLIC_EVENTS.topic()));
        }
    }

    /** The stored forms tie each field to its name, so an event that is written as it came was read rightly. */
    @ParameterizedTest
    @MethodSource("released")
    void aReleasedRecordIsReadWithAllItsValuesAndKeepsItsRoute(JsonNode record) {
        String value = record.required("value").stringValue();

        Envelope again = Envelope.of(Envelope.open(value.getBytes(UTF_8), Event.class), null);

        assertThat(again.topic()).isEqualTo(record.required("topic").stringValue());
        assertThat(again.key()).isEqualTo(record.required("key").stringValue());
        assertThat(again.payload()).isEqualTo(value);
        assertThat(record.required("headers").propertyNames()).isSubsetOf(Traces.HEADER);
    }

    @Test
    void aFieldFromALaterVersionIsIgnored() {
        assertThat(Envelope.open(bytes("{'type':'floor_neared','reader_id':'7','depth':9}"), Event.class))
                .isEqualTo(new Event.FloorNeared(USER));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "not JSON",
                "{'type':'unknown'}",
                "{'type':'post_published'}",
                "{'type':'post_published','post_id':'x','author_id':'7'}",
                "{'type':'floor_neared','reader_id':'7'}"
            })
    void anythingElseIsUnreadable(String payload) {
        assertThatThrownBy(() -> Envelope.open(bytes(payload), Event.PostPublished.class))
                .isInstanceOf(UnreadableEventException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[]", "[null]"})
    void aChunkWithoutPostsIsUnreadable(String posts) {
        byte[] chunk = bytes(
                "{'type':'chunk_cut','post_ids':" + posts + ",'author_id':'7','from':1,'until':9,'online_only':true}");

        assertThatThrownBy(() -> Envelope.open(chunk, Event.class)).isInstanceOf(UnreadableEventException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[]", "[null]", "[{'post_id':'5'}]", "[{'author_id':'7'}]"})
    void anImportWithoutWholePostsIsUnreadable(String posts) {
        byte[] event = bytes("{'type':'posts_imported','posts':" + posts + "}");

        assertThatThrownBy(() -> Envelope.open(event, Event.class)).isInstanceOf(UnreadableEventException.class);
    }

    private static Stream<Class<?>> typesOf(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses())
                        .flatMap(EnvelopeTest::typesOf)
                        .distinct()
                : Stream.of(type);
    }

    private static byte[] bytes(String json) {
        return json.replace('\'', '"').getBytes(UTF_8);
    }
}
