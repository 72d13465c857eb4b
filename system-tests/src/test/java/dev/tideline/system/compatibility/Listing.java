package dev.tideline.system.compatibility;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The Java API of one module, as a release records it: each type's name on a line, and its signatures indented below.
 * The first of them declares the type itself.
 */
record Listing(SortedMap<String, List<Signature>> types) {
    private static final String INDENT = "  ";

    /** Reads the listings of several modules, each under a line such as {@code [common]}. */
    static SortedMap<String, Listing> parse(String text) {
        SortedMap<String, Listing> modules = new TreeMap<>();
        SortedMap<String, List<Signature>> types = new TreeMap<>();
        List<Signature> signatures = new ArrayList<>();
        for (String line : text.lines().toList()) {
            if (line.startsWith("[")) {
                types = new TreeMap<>();
                modules.put(line.substring(1, line.length() - 1), new Listing(types));
            } else if (line.startsWith(INDENT)) {
                signatures.add(Signature.parse(line));
            } else {
                signatures = new ArrayList<>();
                types.put(line, signatures);
            }
        }
        return modules;
    }

    static String print(Map<String, Listing> modules) {
        StringBuilder text = new StringBuilder();
        new TreeMap<>(modules).forEach((module, listing) -> {
            text.append('[').append(module).append("]\n");
            listing.types.forEach((type, signatures) -> {
                text.append(type).append('\n');
                signatures.forEach(line -> text.append(INDENT).append(line).append('\n'));
            });
        });
        return text.toString();
    }
}
