package dev.tideline.common.timeline;

import dev.tideline.common.posts.Slice;

/** What a read has found of a timeline: its size, floor and version, and some or all of its IDs. */
public record Reading(Summary summary, Slice slice) {}
