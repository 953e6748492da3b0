package org.example.old;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.MessageDecoder;
import java.util.StringJoiner;

/** Tells which jar a plugin gets each library from. */
public final class Origins {
    private static final Class<?>[] LIBRARIES = {
        org.codehaus.jackson.JsonFactory.class,
        com.fasterxml.jackson.databind.ObjectMapper.class,
        com.google.gson.Gson.class,
        com.linkedin.camus.coders.CamusWrapper.class,
        org.apache.avro.Schema.class,
        org.apache.kafka.clients.producer.KafkaProducer.class,
        org.apache.log4j.Logger.class,
        org.joda.time.DateTime.class,
        org.slf4j.Logger.class,
        org.xerial.snappy.Snappy.class
    };

    private Origins() {}

    static String describe() {
        StringJoiner lines = new StringJoiner("\n");
        for (Class<?> library : LIBRARIES) {
            lines.add(library.getName() + " "
                    + library.getProtectionDomain().getCodeSource().getLocation());
        }
        return lines.toString();
    }

    /** Gives the answer in a task, as a record. */
    public static class Decoder extends MessageDecoder<byte[], String> {
        @Override
        public CamusWrapper<String> decode(byte[] payload) {
            return new CamusWrapper<String>(describe());
        }
    }
}
