package dev.tideline.local.launcher;

import dev.tideline.local.demo.Demo;
import dev.tideline.local.stack.DataFolder;
import dev.tideline.local.stack.Plan;
import dev.tideline.local.stack.Service;
import dev.tideline.local.stack.Stack;
import dev.tideline.local.stack.Together;
import dev.tideline.local.stack.Wiring;
import dev.tideline.servers.process.StartException;
import dev.tideline.servers.programs.ProgramCache;
import dev.tideline.servers.quickstart.QuickStart;
import java.io.IOException;
import java.nio.file.Path;

/** One run of a stack, from its start to the signal that ends this JVM. */
final class Launcher {
    private final Plan plan;
    private final DataFolder data;
    private final Console console;
    private final QuickStart quickStart;
    private final Stack stack;
    private final StackFile stackFile;
    private volatile boolean stopping;

    Launcher(Plan plan, DataFolder data, Console console) {
        this.plan = plan;
        this.data = data;
        this.console = console;
        console.progress("Starting Tideline, with its data in " + data.root());
        this.quickStart = new QuickStart(ProgramCache.ofUser(), data.folderOf("jars"));
        this.stack = new Stack(plan, data, console::progress, quickStart);
        this.stackFile = new StackFile(data.root(), stack);
    }

    /** For a service that a developer runs herself. */
    void leaveOut(Service service) {
        Path variables = VariablesFile.write(stack.leaveOut(service), data.folderOf("secrets"));
        console.progress("%s is left to you. Start it with the variables in %s".formatted(service.module(), variables));
    }

    /** Returns only when the JVM is ending. A failed start stops whatever had started, and throws. */
    void run(boolean withDemo) {
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
        try {
            stack.start();
        } catch (StartException e) {
            if (stopping) {
                return;
            }
            stack.close();
            throw e;
        }
        if (withDemo) {
            new Demo(stack.wiring().url(), operator(), null).loadOnce(data.folderOf(Stack.GATEWAY), console::progress);
        }
        stackFile.write();
        console.welcome(stack.wiring().url(), data.logs(), withDemo);
        if (quickStart.lacksArchives()) {
            Thread archives = new Thread(this::prepareTheNextStart, "class-archives");
            archives.setDaemon(true);
            archives.start();
        }
        Together.forEach(stack.parts(), new Supervisor(console, stackFile::write)::keepRunning);
    }

    private void prepareTheNextStart() {
        try {
            quickStart.makeArchives(data.logs().resolve("class-archives.log"));
            console.progress("Java's class archives are made, so the next start will be quicker");
        } catch (IOException e) {
            if (!stopping) {
                console.progress("The next start will be no quicker than this one. " + e.getMessage());
            }
        }
    }

    private Demo.Operator operator() {
        Wiring wiring = stack.wiring();
        return new Demo.Operator(
                wiring.ports().managementUrlOf(Service.FOLLOW_SERVICE),
                plan.settings().getOrDefault(Wiring.OPERATOR_CREDENTIAL, wiring.operatorCredential()));
    }

    private void stop() {
        stopping = true;
        stack.close();
        stackFile.close();
        data.close();
        console.progress("Stopped");
    }
}
