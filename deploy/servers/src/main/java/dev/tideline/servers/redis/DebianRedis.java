package dev.tideline.servers.redis;

import dev.tideline.servers.process.Command;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.io.file.PathUtils;

/** Unpacks Debian's or Ubuntu's Redis, with the libraries that this machine lacks, and installs nothing. */
final class DebianRedis {
    private static final String WRAPPER = """
            #!/bin/sh
            root=${0%/bin/redis-server}/root
            for libraries in "$root"/usr/lib/*-linux-* "$root"/lib/*-linux-*; do
                export LD_LIBRARY_PATH="$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
            done
            exec "$root/usr/bin/redis-server" "$@"
            """;

    private DebianRedis() {}

    static void unpackInto(Path folder, Path aptGet) throws IOException {
        Path scratch = folder.resolve("apt");
        try (DirectoryStream<Path> packages = Files.newDirectoryStream(download(aptGet, scratch), "*.deb")) {
            for (Path file : packages) {
                Command.of(
                                "dpkg-deb",
                                "--extract",
                                file.toString(),
                                folder.resolve("root").toString())
                        .run();
            }
        }
        PathUtils.deleteDirectory(scratch);

        Path wrapper = folder.resolve(RedisProgram.IN_FOLDER);
        Files.createDirectories(wrapper.getParent());
        Files.setPosixFilePermissions(
                Files.writeString(wrapper, WRAPPER), PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    private static Path download(Path aptGet, Path scratch) throws IOException {
        Path archives = scratch.resolve("archives");
        Path lists = scratch.resolve("lists");
        Files.createDirectories(archives.resolve("partial"));
        Files.createDirectories(lists.resolve("partial"));

        Command apt = Command.of(aptGet.toString(), "-o", "Debug::NoLocking=true", "-o", "Dir::Cache=" + scratch);
        if (!downloadWith(apt).succeeds()) {
            // The system's package lists are missing or stale, and only root may refresh those.
            Command withOwnLists = apt.with("-o", "Dir::State::Lists=" + lists);
            // One unreachable repository fails the update, yet need not be the one that has Redis.
            boolean unused = withOwnLists.with("update").succeeds();
            downloadWith(withOwnLists).run();
        }
        return archives;
    }

    private static Command downloadWith(Command apt) {
        return apt.with("install", "--download-only", "--reinstall", "--no-install-recommends", "--yes")
                .with("redis-server", "redis-tools");
    }
}
