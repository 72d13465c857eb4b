package dev.tideline.follows.relations;

/** One kind of choice by a user about a target: another user, or a post. */
public enum Relation {
    FOLLOW("follows"),
    BLOCK("blocks"),
    MUTE("mutes"),
    HIDE("hidden_posts");

    private final String table;

    Relation(String table) {
        this.table = table;
    }

    public String table() {
        return table;
    }
}
