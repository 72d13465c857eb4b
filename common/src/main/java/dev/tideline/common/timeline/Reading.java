package dev.tideline.common.timeline;

import dev.tideline.common.posts.Slice;

/** A part of a readable timeline. */
public record Reading(Summary summary, Slice slice) {}
