package dev.tideline.system.compatibility;

import dev.tideline.system.checker.Webhook;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Tideline;

/** What a worker keeps in Kafka for a webhook that refuses: one public event as a retry, another as a dead letter. */
record Undelivered(RawRecord retry, RawRecord deadLetter) {
    private static final String RETRIES = "tideline.webhook-retries";
    private static final String DEAD_LETTERS = "tideline.dead-letters";
    private static final String DEAD_LETTER_COMMAND = "/actuator/deadletters";

    /** Restarts the services with such a webhook. The second event is made out to have waited since 1970. */
    static Undelivered cause(Tideline tideline) {
        tideline.stack().restartServices(Webhook.refusing().settings());
        tideline.awaitWell();
        String kafka = tideline.stack().kafkaBootstrapServers();
        User author = tideline.signUp();
        String retried = Long.toString(author.post("The webhook is away"));
        String givenUp = Long.toString(author.post("The webhook has been away for too long"));

        RawRecord.awaitFirst(kafka, RETRIES, givenUp)
                .withHeader("tideline-since", new byte[Long.BYTES])
                .sendTo(tideline.topics());
        return new Undelivered(
                RawRecord.awaitFirst(kafka, RETRIES, retried), RawRecord.awaitFirst(kafka, DEAD_LETTERS, givenUp));
    }

    /** Puts both back into Kafka, and replays the dead letter as an operator would. Other tests' letters are discarded. */
    void resume(Tideline tideline) {
        tideline.operator(Tideline.WORKER).send("DELETE", DEAD_LETTER_COMMAND).expect(200);
        retry.sendTo(tideline.topics());
        deadLetter.sendTo(tideline.topics());
        tideline.operator(Tideline.WORKER).send("POST", DEAD_LETTER_COMMAND).expect(200);
    }
}
