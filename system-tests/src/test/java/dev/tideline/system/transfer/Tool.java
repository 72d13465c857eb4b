package dev.tideline.system.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.servers.process.Command;
import dev.tideline.system.stack.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The archive's {@code transfer/run}, started in the folder that it was unpacked into. */
record Tool(Path folder) {
    static Tool unpackInto(Path folder) {
        Command.of("tar", "-xf", "../deploy/local/target/tideline.tar", "-C", folder.toString(), "tideline/transfer")
                .run();
        return new Tool(folder);
    }

    /** Returns what it printed, with each run of spaces as one. */
    String run(int expectedStatus, TestStack stack, String... arguments) throws IOException {
        Path output = folder.resolve("output.txt");
        List<String> words = Command.of(folder.resolve("tideline/transfer/run").toString())
                .with(arguments)
                .with("--url", stack.url().toString())
                .words();
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("TIDELINE_SERVER_KEY", stack.serverKey());
        Process process = builder.start();
        try {
            await("the tool").until(() -> !process.isAlive());
        } finally {
            process.destroyForcibly();
        }
        String printed = Files.readString(output);
        assertThat(process.exitValue()).as(printed).isEqualTo(expectedStatus);
        return printed.replaceAll(" +", " ");
    }
}
