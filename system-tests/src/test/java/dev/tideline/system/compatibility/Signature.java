package dev.tideline.system.compatibility;

import java.util.List;

/**
 * One line of a {@link Listing}, such as {@code public final size(): int}.
 *
 * @param modifiers those that say what others may do with it. {@code static} belongs to the text, as it cannot change.
 * @param text must stay exactly as it is
 */
record Signature(List<String> modifiers, String text) {
    static final String PUBLIC = "public";
    static final String PROTECTED = "protected";
    static final String ABSTRACT = "abstract";
    static final String FINAL = "final";

    private static final List<String> MODIFIERS = List.of(PUBLIC, PROTECTED, ABSTRACT, FINAL);

    static Signature parse(String line) {
        List<String> words = List.of(line.strip().split(" ", -1));
        List<String> modifiers = words.stream().takeWhile(MODIFIERS::contains).toList();
        return new Signature(modifiers, String.join(" ", words.subList(modifiers.size(), words.size())));
    }

    boolean is(String modifier) {
        return modifiers.contains(modifier);
    }

    /** Whether code that was written for the released signature can use this one. */
    boolean serves(Signature released) {
        return text.equals(released.text)
                && (is(PUBLIC) || !released.is(PUBLIC))
                && (!is(ABSTRACT) || released.is(ABSTRACT))
                && (!is(FINAL) || released.is(FINAL));
    }

    @Override
    public String toString() {
        return (String.join(" ", modifiers) + " " + text).strip();
    }
}
