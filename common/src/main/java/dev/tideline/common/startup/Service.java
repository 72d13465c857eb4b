package dev.tideline.common.startup;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;

/** Starts a service, unless a setting that has no safe default is missing. With {@code --version} it only prints that. */
public final class Service {

    /** The settings that must be given, named as environment variables. */
    public enum Needs {
        TIDELINE_AUTH_ISSUER("the issuer (iss) of users' tokens"),
        TIDELINE_INTERNAL_CREDENTIAL("the secret that the services show one another"),
        TIDELINE_INTERNAL_POST_SERVICE_URL("where post-service answers"),
        TIDELINE_INTERNAL_FOLLOW_SERVICE_URL("where follow-service answers"),
        SPRING_DATASOURCE_URL("the JDBC URL of this service's own database");

        private final String meaning;

        Needs(String meaning) {
            this.meaning = meaning;
        }

        private boolean isMissingFrom(Environment environment) {
            String property = name().toLowerCase(Locale.ROOT).replace('_', '.').replace(".service.url", "-service-url");
            return !StringUtils.hasText(environment.getProperty(property));
        }
    }

    private Service() {}

    public static void run(Class<?> application, String[] args, Needs... needs) {
        if (List.of(args).contains("--version")) {
            System.out.println("Tideline " + Service.class.getPackage().getImplementationVersion());
            return;
        }
        SpringApplication spring = new SpringApplication(application);
        spring.addInitializers(context -> check(context.getEnvironment(), needs));
        spring.run(args);
    }

    private static void check(Environment environment, Needs... needs) {
        String missing = Stream.of(needs)
                .filter(need -> need.isMissingFrom(environment))
                .map(need -> "\n    " + need + ": " + need.meaning)
                .collect(Collectors.joining());
        if (!missing.isEmpty()) {
            throw new FailureAnalyzedException(
                    "These settings are missing:\n" + missing, "Set them as environment variables.");
        }
    }
}
