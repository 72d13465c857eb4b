package dev.tideline.common.timeline;

import dev.tideline.common.posts.Slice;

/** What a read has found of a timeline. */
public record Reading(Summary summary, Slice slice) {}
