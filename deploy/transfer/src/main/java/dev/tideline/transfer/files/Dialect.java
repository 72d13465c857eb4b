package dev.tideline.transfer.files;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.nio.charset.Charset;
import org.apiguardian.api.API;

/**
 * What cannot be told from the files themselves.
 *
 * @param hasBackslashEscapes whether a backslash in CSV starts an escape, as in MySQL's output
 */
@API(status = INTERNAL)
public record Dialect(Charset encoding, boolean hasBackslashEscapes) {}
