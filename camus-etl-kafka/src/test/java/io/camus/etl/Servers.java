package io.camus.etl;

import io.camus.testkit.EmbeddedKafka;

/** One broker for all tests that do not stop it. Each test has topics of its own. */
public final class Servers {
    public static final EmbeddedKafka KAFKA = EmbeddedKafka.start();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(KAFKA::close));
    }

    private Servers() {}
}
