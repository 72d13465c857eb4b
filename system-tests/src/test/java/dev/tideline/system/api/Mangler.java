package dev.tideline.system.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tideline.system.client.RawRequest;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** Makes odd texts, and odd requests out of good ones. The seed fixes every choice. */
public final class Mangler {
    /** The names that a route knows: of its body's fields, and of its query's parameters. */
    public record Names(List<String> fields, List<String> parameters) {}

    private static final List<String> WORDS = List.of(
            "e\u0301",
            "é",
            "ﬁ",
            "İß",
            "👨‍👩‍👧‍👦",
            "🇳🇱",
            "東京",
            "\u202E",
            "\uFEFF",
            "\uFFFD",
            "\uFFFF",
            "\u2028",
            "\u00A0",
            " ",
            "\r\n",
            "\n",
            "\t",
            "\u0001",
            "\u007F",
            "\u0085",
            "\"",
            "\\",
            "\\u0000",
            "'; --",
            "<b>&amp;",
            "%s%n",
            "%00",
            "${a}",
            "{0}",
            "null");
    private static final List<String> BYTES = List.of(
            "",
            " ",
            "\t",
            "\0",
            "\013",
            "\177",
            "\377",
            "\300\200",
            "\355\240\200",
            "\357\273\277",
            "%",
            "%0",
            "%00",
            "%ff",
            "%2f",
            "%2e%2e",
            "%25",
            "%20",
            "%0a",
            "%ed%a0%80",
            "%d9%a3",
            "/",
            "//",
            "/..",
            ".",
            ";",
            "?",
            "#",
            "&",
            "=",
            ",",
            ":",
            "*",
            "\\",
            "\"",
            "{",
            "}",
            "[",
            "]",
            "-",
            "+",
            "0",
            "e9");
    private static final List<String> NUMBERS = List.of(
            "0",
            "1",
            "-1",
            "-0",
            "1.5",
            "1e2",
            "1e-999999999",
            "1e999999999",
            "1e9999999999",
            "2147483648",
            "9223372036854775807",
            "9223372036854775808",
            "9".repeat(999),
            "0x10",
            "NaN",
            "Infinity",
            "007",
            "me",
            "null",
            "true",
            "0000000000000000-999999999");
    private static final List<String> JSON = List.of(
            "\"\"",
            "\" \"",
            "[]",
            "{}",
            "[\"a\"]",
            "[[null]]",
            "{\"a\":1}",
            "\"\\u0000\"",
            "\"\\ud83d\"",
            "\"\\ude00a\"");
    private static final Map<String, List<String>> HEADERS = new TreeMap<>(Map.of(
            "Content-Type",
                    List.of(
                            "*/*",
                            "application/*",
                            "application/*+json",
                            "application/problem+json",
                            "application/json;charset=nothing",
                            "application/json;charset=UTF-32",
                            "application/json;charset=ISO-2022-CN",
                            "application/json;charset=\"",
                            "application/json, text/plain",
                            "application/x-www-form-urlencoded",
                            "multipart/form-data; boundary=a",
                            "application/xml",
                            "application/yaml",
                            "json"),
            "Accept",
                    List.of(
                            "*",
                            "text/html",
                            "application/*;q=0",
                            "application/json;q=2",
                            "application/*+json",
                            "application/problem+json",
                            "application/json;charset=nothing",
                            "application/json;charset=UTF-16",
                            "application/json;charset=ISO-8859-1",
                            "a/b,".repeat(60) + "*/*"),
            "Accept-Encoding", List.of("br;q=x", "*;q=0", "identity"),
            "Accept-Language", List.of("en;q=x", "*", "i-klingon"),
            "Content-Encoding", List.of("gzip", "identity"),
            "Idempotency-Key", List.of("key", "\"key\""),
            "Origin", List.of("null", "https://app.example.org", "https://app.example.org:x", "http://["),
            "Range", List.of("bytes=0-1", "bytes=9-1"),
            "If-None-Match", List.of("*", "\"a"),
            "traceparent", List.of("00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-00", "00--")));
    private static final List<String> METHODS =
            List.of("GET", "POST", "PUT", "PATCH", "OPTIONS", "TRACE", "BREW", "G T");

    private final Random random;

    public Mangler(long seed) {
        this.random = new Random(seed);
    }

    /** One to twelve pieces of anything that can be stored. */
    String text() {
        return IntStream.rangeClosed(0, random.nextInt(12))
                .mapToObj(i -> random.nextBoolean() ? oneOf(WORDS) : Character.toString(codePoint()))
                .collect(Collectors.joining());
    }

    public RawRequest mangle(Names route, RawRequest good) {
        return switch (random.nextInt(good.body().isEmpty() ? 8 : 16)) {
            case 0 -> good.at("/" + damage(good.target().substring(1)));
            case 1 -> good.at(good.target().replaceFirst("/\\d+|$", Matcher.quoteReplacement("/" + parameter())));
            case 2, 3 -> good.at(good.target() + "?" + query(route));
            case 4, 5 -> withOddHeader(good);
            case 6 -> withDamagedHeader(good);
            case 7 ->
                random.nextBoolean()
                        ? new RawRequest(oneOf(METHODS), good.target(), good.headers(), good.body())
                        : good.json(value());
            case 8, 9 -> good.withBody(damage(good.body()));
            case 10 -> good.withBody(damage(damage(good.body()))).chunked();
            default ->
                good.json(
                        good.body().startsWith("[") ? "[" + value() + "," + value() + "]" : withOddFields(route, good));
        };
    }

    private String withOddFields(Names route, RawRequest good) {
        ObjectNode body =
                JsonMapper.shared().readTree(good.body().getBytes(ISO_8859_1)).asObject();
        do {
            body.remove(random.nextInt(4) == 0 ? oneOf(route.fields()) : "");
            body.putRawValue(oneOf(route.fields()), new RawValue(value()));
        } while (random.nextInt(3) == 0);
        return body.toString();
    }

    private String value() {
        return switch (random.nextInt(5)) {
            case 0 -> oneOf(NUMBERS);
            case 1 -> '"' + oneOf(NUMBERS) + '"';
            case 2 -> oneOf(JSON);
            default -> JsonMapper.shared().writeValueAsString(text());
        };
    }

    private String query(Names route) {
        List<String> names = route.parameters().isEmpty() ? List.of("id", "limit") : route.parameters();
        String query = IntStream.rangeClosed(0, random.nextInt(2))
                .mapToObj(i -> oneOf(names) + "=" + parameter())
                .collect(Collectors.joining("&"));
        return random.nextInt(4) == 0 ? damage(query) : query;
    }

    private String parameter() {
        return switch (random.nextInt(4)) {
            case 0 -> URLEncoder.encode(text(), UTF_8);
            case 1 -> Long.toString(random.nextLong() >>> random.nextInt(Long.SIZE));
            default -> oneOf(NUMBERS);
        };
    }

    private RawRequest withOddHeader(RawRequest good) {
        String name =
                random.nextBoolean() ? oneOf(List.of("Content-Type", "Accept")) : oneOf(List.copyOf(HEADERS.keySet()));
        String value = oneOf(requireNonNull(HEADERS.get(name)));
        return good.with(name, random.nextInt(3) == 0 ? damage(value) : value);
    }

    /** Spares the length, or the server would rightly wait for the rest of the body. */
    private RawRequest withDamagedHeader(RawRequest good) {
        String name = oneOf(good.without("Content-Length").without("Connection").headers().keySet().stream()
                .toList());
        String value = requireNonNull(good.headers().get(name));
        return random.nextBoolean()
                ? good.with(name, damage(value))
                : good.without(name).with(damage(name), value);
    }

    private String damage(String bytes) {
        int from = (int) (random.nextDouble() * (bytes.length() + 1));
        int until = random.nextInt(8) == 0 ? bytes.length() : from + random.nextInt(3);
        return new StringBuilder(bytes).replace(from, until, oneOf(BYTES)).toString();
    }

    private int codePoint() {
        int point = 1 + random.nextInt(oneOf(List.of(0x7F, 0x7FF, 0xFFFF, Character.MAX_CODE_POINT)));
        return Character.getType(point) == Character.SURROGATE ? codePoint() : point;
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
