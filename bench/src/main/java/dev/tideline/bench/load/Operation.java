package dev.tideline.bench.load;

/** An operation under way: when it was meant to start, and the call that it has come to. */
record Operation(Flow flow, long due, Call call) {
    Operation goOnWith(Call next) {
        return new Operation(flow, due, next);
    }
}
