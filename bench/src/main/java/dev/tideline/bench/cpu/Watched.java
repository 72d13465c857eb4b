package dev.tideline.bench.cpu;

/** A process whose CPU time goes under this name, which several may share. */
public record Watched(String name, long pid) {}
