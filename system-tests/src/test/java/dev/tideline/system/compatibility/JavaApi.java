package dev.tideline.system.compatibility;

import com.tngtech.archunit.core.domain.JavaClass;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The public and protected types of one module as it is now, and how they differ from those of a release. */
final class JavaApi {
    private final SortedMap<String, CompiledType> types = new TreeMap<>();

    JavaApi(Collection<JavaClass> classes) {
        classes.stream()
                .map(CompiledType::new)
                .filter(CompiledType::isVisible)
                .forEach(compiled -> types.put(compiled.type().getName(), compiled));
    }

    /** Without what is internal. */
    Listing listing() {
        SortedMap<String, List<Signature>> listed = new TreeMap<>();
        types.forEach((name, type) -> {
            if (!type.isInternal()) {
                listed.put(name, type.promised());
            }
        });
        return new Listing(listed);
    }

    /** What would stop code that was written for the release from compiling or linking, a line for each. */
    List<String> breaksOf(Listing release) {
        List<String> breaks = new ArrayList<>();
        release.types()
                .forEach((name, promised) -> breaksOf(name, promised).forEach(what -> breaks.add(name + " " + what)));
        return breaks;
    }

    /** The types that do not say whether they are API, and that none of these releases has. */
    List<String> unmarkedBeyond(List<Listing> releases) {
        return types.entrySet().stream()
                .filter(type -> type.getValue().mark().isEmpty())
                .map(type -> type.getKey())
                .filter(name ->
                        releases.stream().noneMatch(release -> release.types().containsKey(name)))
                .toList();
    }

    private Stream<String> breaksOf(String name, List<Signature> promised) {
        CompiledType type = types.get(name);
        if (type == null) {
            return Stream.of("is gone, or no longer public");
        }
        if (type.isInternal()) {
            return Stream.of("is released, and so cannot be internal");
        }
        List<Signature> offered = type.offered();
        Stream<String> lost = promised.stream()
                .filter(old -> offered.stream().noneMatch(now -> serves(now, old, promised)))
                .map(old -> "no longer offers: " + old);
        Stream<String> demanded = type.promised().stream()
                .skip(1)
                .filter(now -> now.is(Signature.ABSTRACT) && hadSubclasses(promised))
                .filter(now -> promised.stream().noneMatch(old -> old.text().equals(now.text())))
                .map(now -> "makes its subtypes implement: " + now);
        return Stream.concat(lost, demanded);
    }

    /** A type that could not be extended may open up, whatever that makes of its methods' modifiers. */
    private static boolean serves(Signature now, Signature old, List<Signature> promised) {
        boolean isMethod = now.text().contains("(");
        return (isMethod && !hadSubclasses(promised))
                ? new Signature(now.modifiers().subList(0, 1), now.text()).serves(old)
                : now.serves(old);
    }

    private static boolean hadSubclasses(List<Signature> promised) {
        return !promised.get(0).is(Signature.FINAL);
    }
}
