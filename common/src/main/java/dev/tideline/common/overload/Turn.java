package dev.tideline.common.overload;

import static org.apiguardian.api.API.Status.INTERNAL;

import io.micrometer.core.instrument.Counter;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * The right of one request to run. A process has a fixed number of turns, and the thread that serves a request holds
 * one.
 *
 * <p>A request that is about to start a costly query exchanges its turn for a <em>slow</em> one. Those are few, and have a
 * queue of their own. So when Redis has lost everything, the pages that must be rebuilt wait behind one another and are
 * refused if they are too many, while the cached ones go by.
 */
@API(status = INTERNAL)
public final class Turn {

    private static final ThreadLocal<Turn> ON_THIS_THREAD = new ThreadLocal<>();

    private final AdmissionQueue slowTurns;
    private final Counter shed;
    private @Nullable AdmissionQueue heldIn;

    private Turn(AdmissionQueue turns, AdmissionQueue slowTurns, Counter shed) {
        this.heldIn = turns;
        this.slowTurns = slowTurns;
        this.shed = shed;
    }

    /** For a thread that {@code turns} has admitted. */
    static Turn begin(AdmissionQueue turns, AdmissionQueue slowTurns, Counter shed) {
        Turn turn = new Turn(turns, slowTurns, shed);
        ON_THIS_THREAD.set(turn);
        return turn;
    }

    /** Waits for a slow turn, or throws a 429. Does nothing if this thread has one, or serves no request. */
    public static void makeWayForQuickerRequests() {
        Turn turn = ON_THIS_THREAD.get();
        if (turn != null && !turn.slowTurns.equals(turn.heldIn)) {
            turn.exchange();
        }
    }

    private void exchange() {
        giveBack();
        if (!slowTurns.admit()) {
            shed.increment();
            throw AdmissionFilter.overload();
        }
        heldIn = slowTurns;
    }

    void end() {
        ON_THIS_THREAD.remove();
        giveBack();
    }

    private void giveBack() {
        if (heldIn != null) {
            heldIn.release();
            heldIn = null;
        }
    }
}
