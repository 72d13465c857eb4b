package dev.tideline.common.transfer;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of one file of an export, such as {@code users}. {@code next} asks for those that follow, and is null on
 * the last page.
 */
@API(status = INTERNAL)
public record ExportPage<R>(List<R> rows, @Nullable String next) {}
