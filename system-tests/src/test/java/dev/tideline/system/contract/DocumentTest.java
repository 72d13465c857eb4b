package dev.tideline.system.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAnnotation;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaEnumConstant;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.tideline.local.gateway.OpenApi;
import dev.tideline.local.gateway.Routes;
import dev.tideline.local.stack.Service;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The document agrees with itself and with the controllers. */
class DocumentTest {
    private static final String SPRING = "org.springframework.web.bind.annotation.";
    private static final Pattern MAPPING = Pattern.compile(Pattern.quote(SPRING) + "(\\w+)Mapping");

    private static final Document document = new Document(JsonMapper.shared().readTree(OpenApi.json()));

    /** Internal routes are declared on interfaces with {@code @HttpExchange}, so every mapping is a public route. */
    @ParameterizedTest
    @EnumSource
    void theOperationsAreExactlyTheControllersRoutes(Service service) {
        Stream<String> routes = new ClassFileImporter()
                .importPath(Path.of("..", service.module(), "target", "classes")).stream()
                        .flatMap(type -> type.getMethods().stream())
                        .flatMap(DocumentTest::routesOf);

        assertThat(document.operations())
                .filteredOn(operation -> service.module().equals(serviceOf(operation)))
                .map(Operation::toString)
                .containsExactlyInAnyOrderElementsOf(routes.toList());
    }

    @Test
    void everyOperationIsRoutedAndHasANameOfItsOwn() {
        assertThat(document.operations())
                .allMatch(operation -> !serviceOf(operation).isEmpty())
                .map(operation ->
                        operation.description().required("operationId").stringValue())
                .doesNotHaveDuplicates();
    }

    /** Otherwise a generated Java client accepts only problems, and gets a 406. */
    @Test
    void successIsEveryOperationsFirstResponse() {
        assertThat(document.operations())
                .map(operation -> operation
                        .description()
                        .required("responses")
                        .propertyNames()
                        .iterator()
                        .next())
                .allMatch(status -> status.startsWith("2"));
    }

    @Test
    void everyReferenceLeadsSomewhere() {
        assertThat(document.root().findValuesAsString("$ref"))
                .isNotEmpty()
                .noneMatch(target -> document.root().at(target.substring(1)).isMissingNode());
    }

    @Test
    void everyBodyHasExamplesThatFitItsSchema() {
        List<JsonNode> bodies = document.root().findValues("content").stream()
                .flatMap(JsonNode::valueStream)
                .toList();

        assertThat(bodies)
                .isNotEmpty()
                .allSatisfy(body -> assertThat(body.required("examples").values())
                        .flatMap(example ->
                                document.faultsOf(document.resolve(example).required("value"), body.required("schema")))
                        .isEmpty());
    }

    @Test
    void anErrorsExamplesHaveItsStatusAndItsDescriptionNamesTheirCodes() {
        for (Operation operation : document.operations()) {
            operation.description().required("responses").forEachEntry((status, reference) -> {
                JsonNode response = document.resolve(reference);
                response.at("/content/application~1problem+json/examples").forEachEntry((code, example) -> {
                    JsonNode problem = document.resolve(example).required("value");
                    assertThat(problem.required("code").stringValue()).isEqualTo(code);
                    assertThat(problem.required("status")).hasToString(status);
                    assertThat(response.required("description").stringValue()).contains("`" + code + "`");
                });
            });
        }
    }

    @Test
    void aGeneratedClientHasRoomForNewFieldsKindsAndCodes() {
        List<JsonNode> replies = document.operations().stream()
                .flatMap(operation ->
                        operation.description().required("responses").valueStream())
                .flatMap(response -> document.resolve(response).path("content").valueStream())
                .flatMap(body -> withParts(document.resolve(body.required("schema"))))
                .filter(schema -> schema.has("properties"))
                .toList();

        assertThat(document.root().findValues("enum")).isEmpty();
        assertThat(replies)
                .isNotEmpty()
                .allMatch(schema -> schema.path("additionalProperties").asBoolean(false));
    }

    @Test
    void theStrictTwinRequiresEveryFieldOfAReplyAndAdmitsNoOther() {
        JsonNode strict = JsonMapper.shared().readTree(OpenApi.strictJson());
        JsonNode schemas = strict.requiredAt("/components/schemas");

        assertThat(schemas.at("/FeedPage/required")).map(JsonNode::stringValue).contains("next");
        assertThat(schemas.valueStream())
                .noneMatch(schema -> schema.path("additionalProperties").asBoolean(false));
        assertThat(schemas.at("/Post/properties/data/additionalProperties").booleanValue())
                .isTrue();
        assertThat(schemas.at("/Post/properties/kind/enum"))
                .map(JsonNode::stringValue)
                .containsExactly("original", "repost");
        assertThat(schemas.required("NewPost")).isEqualTo(document.root().at("/components/schemas/NewPost"));
        assertThat(strict.required("paths")).isEqualTo(document.root().required("paths"));
    }

    @Test
    void theKnownErrorCodesAreThoseOfTheServices() {
        JavaClass code = new ClassFileImporter()
                .importPath(Path.of("../common/target/classes/dev/tideline/common/problems"))
                .get("dev.tideline.common.problems.Code");

        assertThat(document.root().at("/components/schemas/Problem/properties/code/x-known-values"))
                .map(known -> known.stringValue().toUpperCase(Locale.ROOT))
                .containsExactlyInAnyOrderElementsOf(code.getEnumConstants().stream()
                        .map(JavaEnumConstant::name)
                        .toList());
    }

    private static Stream<JsonNode> withParts(JsonNode schema) {
        return Stream.concat(
                Stream.of(schema),
                schema.findParents("$ref").stream()
                        .map(document::resolve)
                        .filter(part -> !part.equals(schema))
                        .flatMap(DocumentTest::withParts));
    }

    private static String serviceOf(Operation operation) {
        return Routes.serviceOf(operation.path()).orElse("");
    }

    private static Stream<String> routesOf(JavaMethod handler) {
        String prefix = handler.getOwner()
                .tryGetAnnotationOfType(SPRING + "RequestMapping")
                .map(mapping -> pathsOf(mapping).get(0))
                .orElse("");
        return handler.getAnnotations().stream().flatMap(annotation -> {
            Matcher mapping = MAPPING.matcher(annotation.getRawType().getName());
            return mapping.matches()
                    ? pathsOf(annotation).stream()
                            .map(path -> mapping.group(1).toUpperCase(Locale.ROOT) + " " + prefix + path)
                            .map(route -> route.replaceAll(":[^}]*", ""))
                    : Stream.empty();
        });
    }

    private static List<String> pathsOf(JavaAnnotation<?> mapping) {
        List<String> paths = Stream.of("value", "path")
                .flatMap(attribute -> mapping.get(attribute).stream())
                .flatMap(value -> Stream.of((Object[]) value))
                .map(Object::toString)
                .toList();
        return paths.isEmpty() ? List.of("") : paths;
    }
}
