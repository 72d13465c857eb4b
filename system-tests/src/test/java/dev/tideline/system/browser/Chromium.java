package dev.tideline.system.browser;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType.LaunchOptions;
import com.microsoft.playwright.CLI;
import com.microsoft.playwright.Playwright;
import dev.tideline.servers.process.Command;
import dev.tideline.servers.process.StartException;
import dev.tideline.servers.programs.CurrentUser;
import dev.tideline.servers.programs.SearchPath;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A headless browser. One that can be neither found nor installed is a failure, never a reason to skip. */
record Chromium(Playwright playwright, Browser browser) implements AutoCloseable {
    private static final String SETTING = "TIDELINE_TEST_BROWSER";

    static Chromium launch() {
        LaunchOptions options = new LaunchOptions().setArgs(List.of("--disable-gpu", "--disable-quic"));
        chosen().or(Chromium::found)
                .or(Chromium::fromDebian)
                .ifPresentOrElse(options::setExecutablePath, Chromium::downloadPlaywrightsOwn);
        // Left to itself, Playwright would fetch three browsers before it starts.
        Playwright playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        try {
            return new Chromium(playwright, playwright.chromium().launch(options));
        } catch (RuntimeException e) {
            playwright.close();
            throw new StartException(
                    "The browser does not start. Install Chromium or Chrome, or set " + SETTING + ".", e);
        }
    }

    @Override
    public void close() {
        browser.close();
        playwright.close();
    }

    private static Optional<Path> chosen() {
        Optional<Path> chosen = Optional.ofNullable(System.getenv(SETTING))
                .filter(value -> !value.isBlank())
                .map(Path::of);
        if (chosen.isPresent() && !runs(chosen.get())) {
            throw new StartException("%s is %s, which does not run.".formatted(SETTING, chosen.get()));
        }
        return chosen;
    }

    /** Chrome comes first, because Ubuntu's Chromium is a snap, which cannot read Playwright's temporary files. */
    private static Optional<Path> found() {
        Stream<Path> onPath = SearchPath.ofEnvironment()
                .find("google-chrome", "google-chrome-stable", "chromium", "chromium-browser");
        Stream<Path> onMac = Stream.of("/", System.getProperty("user.home"))
                .flatMap(root -> Stream.of("Google Chrome", "Chromium")
                        .map(name -> Path.of(root, "Applications", name + ".app", "Contents", "MacOS", name)));
        return Stream.concat(onPath, onMac).filter(Chromium::runs).findFirst();
    }

    private static Optional<Path> fromDebian() {
        Optional<Path> aptGet = SearchPath.ofEnvironment().find("apt-get").findFirst();
        if (aptGet.isEmpty() || !CurrentUser.isRoot()) {
            return Optional.empty();
        }
        System.out.println("No Chromium was found. Installing the system's package.");
        Command apt = Command.of(aptGet.get().toString(), "-o", "DPkg::Lock::Timeout=120")
                .withEnvironment(Map.of("DEBIAN_FRONTEND", "noninteractive"));
        // One unreachable repository fails the update, yet need not be the one that has Chromium.
        boolean unused = apt.with("update").succeeds();
        try {
            apt.with("install", "--yes", "--no-install-recommends", "chromium", "fonts-liberation")
                    .run();
        } catch (StartException e) {
            System.out.println("That failed: " + e.getMessage());
        }
        return found();
    }

    private static void downloadPlaywrightsOwn() {
        System.out.println("No Chromium was found. Using Playwright's, which is downloaded once.");
        try {
            Command.java()
                    .with("-cp", System.getProperty("java.class.path"), CLI.class.getName())
                    .with("install", "--only-shell", "chromium")
                    .run();
        } catch (StartException e) {
            throw new StartException("Install Chromium or Chrome, or set " + SETTING + " to its program.", e);
        }
    }

    private static boolean runs(Path program) {
        return Command.of(program.toString(), "--version").succeeds();
    }
}
