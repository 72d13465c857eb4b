package dev.tideline.system.compatibility;

import static com.tngtech.archunit.core.domain.JavaModifier.ABSTRACT;
import static com.tngtech.archunit.core.domain.JavaModifier.FINAL;
import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.core.domain.JavaModifier.STATIC;
import static com.tngtech.archunit.core.domain.JavaModifier.SYNTHETIC;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaConstructor;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.JavaTypeVariable;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apiguardian.api.API;

/** A compiled type as code in another package sees it, with all that it inherits. */
record CompiledType(JavaClass type) {
    private static final String OUR_PACKAGES = "dev.tideline.";
    private static final Set<String> IMPLIED_SUPERTYPES = Set.of(Object.class.getName(), Record.class.getName());

    boolean isVisible() {
        return isAccessible(type)
                && type.getEnclosingClass()
                        .map(outer -> new CompiledType(outer).isVisible())
                        .orElse(true);
    }

    /** Its own mark, or else that of the type or the package around it. */
    Optional<API> mark() {
        return type.tryGetAnnotationOfType(API.class)
                .or(() -> type.getEnclosingClass().flatMap(outer -> new CompiledType(outer).mark()))
                .or(() -> type.getPackage().tryGetAnnotationOfType(API.class));
    }

    boolean isInternal() {
        return isInternal(mark());
    }

    /**
     * What a release promises of it. What it inherits from a library is left out, since that varies with the JDK and
     * the class path, but for the JDK's abstract methods, which a subclass has to implement.
     */
    List<Signature> promised() {
        return signatures(
                CompiledType::isOurs,
                member -> isOurs(member.getOwner())
                        || (isAbstract(member) && member.getOwner().getName().startsWith("java.")));
    }

    /** All that can keep an earlier promise. */
    List<Signature> offered() {
        return signatures(owner -> true, member -> true);
    }

    private List<Signature> signatures(Predicate<JavaClass> owners, Predicate<JavaMember> members) {
        Stream<Signature> supertypes = lineage()
                .filter(owners)
                .flatMap(owner -> Stream.concat(owner.getSuperclass().stream(), owner.getInterfaces().stream()))
                .filter(parent -> !IMPLIED_SUPERTYPES.contains(parent.getName()) && isApi(parent.toErasure()))
                .map(parent -> new Signature(List.of(), "is " + parent.getName()));
        return Stream.of(
                        Stream.of(declaration()),
                        supertypes.distinct().sorted(comparing(Signature::text)),
                        members().filter(members).map(this::signatureOf).sorted(comparing(Signature::text)))
                .flatMap(lines -> lines)
                .toList();
    }

    /** The type and its supertypes, each before those whose members it overrides. */
    private Stream<JavaClass> lineage() {
        return Stream.concat(
                type.getClassHierarchy().stream(),
                type.getAllRawInterfaces().stream()
                        .sorted(comparing((JavaClass parent) ->
                                        -parent.getAllRawInterfaces().size())
                                .thenComparing(JavaClass::getName)));
    }

    private Stream<JavaMember> members() {
        Map<String, JavaMember> nearest = new LinkedHashMap<>();
        lineage()
                .flatMap(owner -> owner.getMembers().stream())
                .filter(member -> !has(member, SYNTHETIC))
                .filter(member -> member.getOwner().equals(type) || isHandedDown(member))
                .forEach(member -> nearest.putIfAbsent(
                        member.getFullName()
                                .substring(member.getOwner().getName().length()),
                        member));
        return nearest.values().stream()
                .filter(member -> isAccessible(member) && !isInternal(member.tryGetAnnotationOfType(API.class)));
    }

    private Signature declaration() {
        List<String> modifiers = new ArrayList<>(List.of(accessOf(type)));
        if (!type.isInterface() && has(type, ABSTRACT) && hasAccessibleConstructor()) {
            modifiers.add(Signature.ABSTRACT);
        }
        if (!isExtensible()) {
            modifiers.add(Signature.FINAL);
        }
        String kind = type.isInterface() ? "interface" : "class";
        return new Signature(modifiers, kind + variables(type.getTypeParameters()));
    }

    /** Whether a method is abstract or final matters only to subclasses. */
    private Signature signatureOf(JavaMember member) {
        List<String> modifiers = new ArrayList<>(List.of(accessOf(member)));
        if (isAbstract(member)) {
            modifiers.add(Signature.ABSTRACT);
        }
        if (has(member, FINAL) && (member instanceof JavaField || isExtensible())) {
            modifiers.add(Signature.FINAL);
        }
        String text = member instanceof JavaField field
                ? field.getName() + ": " + nameOf(field.getType())
                : textOf((JavaCodeUnit) member);
        return new Signature(modifiers, (has(member, STATIC) ? "static " : "") + text);
    }

    private boolean isAbstract(JavaMember member) {
        return has(member, ABSTRACT) && isExtensible();
    }

    private boolean isExtensible() {
        return !has(type, FINAL) && !type.isSealed() && (type.isInterface() || hasAccessibleConstructor());
    }

    private boolean hasAccessibleConstructor() {
        return type.getConstructors().stream().anyMatch(CompiledType::isAccessible);
    }

    private static String textOf(JavaCodeUnit code) {
        String call = variables(code.getTypeParameters()) + "(" + names(code.getParameterTypes(), ", ") + ")";
        List<JavaClass> checked = code.getExceptionTypes().stream()
                .filter(thrown -> !thrown.isAssignableTo(RuntimeException.class))
                .sorted(comparing(JavaClass::getName))
                .toList();
        String head = code instanceof JavaConstructor
                ? "new" + call
                : code.getName() + call + ": " + nameOf(code.getReturnType());
        return checked.isEmpty() ? head : head + " throws " + names(checked, ", ");
    }

    private static String variables(List<? extends JavaTypeVariable<?>> variables) {
        return variables.isEmpty()
                ? ""
                : variables.stream()
                        .map(variable -> variable.getName() + " extends " + names(variable.getUpperBounds(), " & "))
                        .map(variable -> variable.replaceFirst(" extends java.lang.Object$", ""))
                        .collect(joining(", ", "<", ">"));
    }

    private static String names(List<? extends JavaType> types, String between) {
        return types.stream().map(CompiledType::nameOf).collect(joining(between));
    }

    private static String nameOf(JavaType type) {
        return type instanceof JavaClass array && array.isArray()
                ? nameOf(array.getComponentType()) + "[]"
                : type.getName();
    }

    private static boolean isHandedDown(JavaMember member) {
        return member instanceof JavaField
                || (member instanceof JavaMethod && !(member.getOwner().isInterface() && has(member, STATIC)));
    }

    private static boolean isApi(JavaClass parent) {
        CompiledType compiled = new CompiledType(parent);
        return !isOurs(parent) || (compiled.isVisible() && !compiled.isInternal());
    }

    private static boolean isOurs(JavaClass type) {
        return type.getName().startsWith(OUR_PACKAGES);
    }

    private static boolean isInternal(Optional<API> mark) {
        return mark.filter(api -> api.status() == API.Status.INTERNAL).isPresent();
    }

    private static boolean isAccessible(HasModifiers element) {
        return has(element, PUBLIC) || has(element, PROTECTED);
    }

    private static String accessOf(HasModifiers element) {
        return has(element, PUBLIC) ? Signature.PUBLIC : Signature.PROTECTED;
    }

    private static boolean has(HasModifiers element, JavaModifier modifier) {
        return element.getModifiers().contains(modifier);
    }
}
