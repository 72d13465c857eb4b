package dev.tideline.servers.storage;

import dev.tideline.servers.process.Command;
import dev.tideline.servers.process.Ports;
import dev.tideline.servers.process.Server;
import dev.tideline.servers.programs.Bundled;
import dev.tideline.servers.programs.ProgramCache;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Properties;

/**
 * S3Proxy with one private bucket.
 *
 * <p>A bucket is a folder and an object is a file. Its headers are extended attributes, and it is public exactly when
 * "others" may read the file.
 */
public record Storage(Path data, int port, String secretKey, List<String> jvmOptions, ProgramCache cache)
        implements Server {
    public static final String BUCKET = "tideline";
    public static final String ACCESS_KEY = "tideline";

    private static final Bundled PROGRAM = new Bundled("s3proxy/s3proxy.jar");
    private static final Bundled SETTINGS = new Bundled("dev/tideline/servers/storage/s3proxy.properties");

    @Override
    public String name() {
        return "storage";
    }

    public URI endpoint() {
        return URI.create("http://" + HOST + ":" + port);
    }

    public URI bucketUrl() {
        return endpoint().resolve("/" + BUCKET);
    }

    @Override
    public Command prepare() throws IOException {
        Path jar = cache.folder("s3proxy-" + PROGRAM.fingerprint(), Storage::unpack)
                .resolve("s3proxy.jar");
        Path buckets = privateFolder(data).resolve("buckets").toAbsolutePath();
        privateFolder(buckets.resolve(BUCKET));
        return Command.java()
                .with(jvmOptions)
                .with("-jar", jar.toString())
                .with("--properties", writeSettings(buckets).toString());
    }

    @Override
    public boolean isReady() {
        return Ports.acceptsConnections(port);
    }

    @Override
    public String toString() {
        return "Storage[" + endpoint() + "]";
    }

    private Path writeSettings(Path buckets) throws IOException {
        Properties settings = new Properties();
        try (InputStream fixed = SETTINGS.open()) {
            settings.load(fixed);
        }
        settings.setProperty("s3proxy.endpoint", endpoint().toString());
        settings.setProperty("s3proxy.identity", ACCESS_KEY);
        settings.setProperty("s3proxy.credential", secretKey);
        settings.setProperty("jclouds.filesystem.basedir", buckets.toString());

        Path file = data.resolve("s3proxy.properties");
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, "Written anew at every start");
        }
        return file;
    }

    private static Path privateFolder(Path folder) throws IOException {
        return Files.setPosixFilePermissions(
                Files.createDirectories(folder), PosixFilePermissions.fromString("rwx------"));
    }

    private static void unpack(Path folder) throws IOException {
        try (InputStream jar = PROGRAM.open()) {
            Files.copy(jar, folder.resolve("s3proxy.jar"));
        }
    }
}
