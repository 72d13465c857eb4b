package dev.tideline.servers.programs;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** A file that the build put on the class path. */
public record Bundled(String name) {
    public InputStream open() throws IOException {
        InputStream content = Bundled.class.getResourceAsStream("/" + name);
        if (content == null) {
            throw new FileNotFoundException(name + " is not on the class path");
        }
        return content;
    }

    /** Changes when the content does, which keeps versions apart in the {@link ProgramCache}. */
    public String fingerprint() throws IOException {
        try (CheckedInputStream content = new CheckedInputStream(open(), new CRC32())) {
            content.transferTo(OutputStream.nullOutputStream());
            return Long.toHexString(content.getChecksum().getValue());
        }
    }
}
