package io.camus.formats.schema;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.camus.core.json.Json;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.avro.Schema;

/** The named types of Kafka Connect and Debezium, which ride on plain ones, as Avro's logical types. */
public final class ConnectTypes {
    public static final String NAME = "connect.name";
    public static final String PARAMETERS = "connect.parameters";
    public static final String DECIMAL = "org.apache.kafka.connect.data.Decimal";

    public static final String VARIABLE_SCALE_DECIMAL = "io.debezium.data.VariableScaleDecimal";

    private static final String MICRO_DURATION = "io.debezium.time.MicroDuration";

    /** Among a decimal's parameters: the negative scale of the producer's bytes, where the column has a scale of 0. */
    private static final String SENT_SCALE = "camus.sent.scale";

    /** What Connect gives a decimal that states no precision. */
    static final int USUAL_PRECISION = 64;

    /**
     * A type that is a number.
     *
     * @param logicalType empty if Avro has none that holds all its values
     */
    private record Counted(Schema.Type type, String logicalType) {}

    /** Debezium's times of day stay numbers: MySQL's reach from -838 to 838 hours, which readers of a time refuse. So do its nanoseconds, since Spark refuses an Avro file with that type. */
    private static final Map<String, Counted> COUNTED = Map.ofEntries(
            Map.entry("org.apache.kafka.connect.data.Date", new Counted(Schema.Type.INT, "date")),
            Map.entry("org.apache.kafka.connect.data.Time", new Counted(Schema.Type.INT, "time-millis")),
            Map.entry("org.apache.kafka.connect.data.Timestamp", new Counted(Schema.Type.LONG, "timestamp-millis")),
            Map.entry("io.debezium.time.Date", new Counted(Schema.Type.INT, "date")),
            Map.entry("io.debezium.time.Timestamp", new Counted(Schema.Type.LONG, "timestamp-millis")),
            Map.entry("io.debezium.time.MicroTimestamp", new Counted(Schema.Type.LONG, "timestamp-micros")),
            Map.entry("io.debezium.time.NanoTimestamp", new Counted(Schema.Type.LONG, "")),
            Map.entry("io.debezium.time.Time", new Counted(Schema.Type.INT, "")),
            Map.entry("io.debezium.time.MicroTime", new Counted(Schema.Type.LONG, "")),
            Map.entry("io.debezium.time.NanoTime", new Counted(Schema.Type.LONG, "")),
            Map.entry(MICRO_DURATION, new Counted(Schema.Type.LONG, "")),
            Map.entry("io.debezium.time.NanoDuration", new Counted(Schema.Type.LONG, "")),
            Map.entry("io.debezium.time.Year", new Counted(Schema.Type.INT, "")));

    private ConnectTypes() {}

    /** The logical type that a name stands for on a plain type, if any. */
    static Optional<String> logicalTypeOf(String name, Schema.Type type) {
        return Optional.ofNullable(COUNTED.get(name))
                .filter(counted -> counted.type() == type)
                .map(Counted::logicalType)
                .filter(logical -> !logical.isEmpty());
    }

    /** The Avro type for a named type that is a whole number. */
    public static Optional<Schema> counted(String name) {
        return Optional.ofNullable(COUNTED.get(name)).map(counted -> {
            ObjectNode type = Json.PLAIN
                    .createObjectNode()
                    .put("type", counted.type().getName())
                    .put(NAME, name);
            return AvroSchemaRepair.repair(AvroSchemas.parse(type.toString()));
        });
    }

    /** The Avro type for a double that may have a name. Some of Debezium's versions count a duration in one. */
    public static Schema fractional(String name) {
        Schema type = Schema.create(Schema.Type.DOUBLE);
        if (name.equals(MICRO_DURATION)) {
            type.addProp(NAME, name);
        }
        return type;
    }

    /** The Avro type for Connect's decimal, by its parameters. Avro has no negative scale, so that becomes 0. */
    public static Schema decimal(int scale, Optional<Integer> precision) {
        ObjectNode type = Json.PLAIN.createObjectNode().put("type", "bytes").put(NAME, DECIMAL);
        ObjectNode parameters = type.putObject(PARAMETERS).put("scale", Integer.toString(Math.max(0, scale)));
        if (scale < 0) {
            parameters.put(SENT_SCALE, Integer.toString(scale));
        }
        parameters.put("connect.decimal.precision", Integer.toString(precisionOf(scale, precision)));
        return AvroSchemaRepair.repair(AvroSchemas.parse(type.toString()));
    }

    /** The digits of such a decimal's column. */
    public static int precisionOf(int scale, Optional<Integer> stated) {
        int digits = stated.filter(given -> given > 0)
                .map(given -> given - Math.min(0, scale))
                .orElse(scale < AvroSchemas.READABLE_PRECISION ? AvroSchemas.READABLE_PRECISION : USUAL_PRECISION);
        return withRoomFor(scale, digits);
    }

    /** Oracle's NUMBER comes with a scale of 127, and a precision that counts only its significant digits. */
    static int withRoomFor(int scale, int digits) {
        return scale > digits ? scale + digits : digits;
    }

    /** The scale of the bytes that a producer sends for a type that is Connect's decimal; nothing for any other. */
    public static OptionalInt scaleOf(Schema type) {
        return DECIMAL.equals(type.getProp(NAME)) && type.getObjectProp(PARAMETERS) instanceof Map<?, ?> parameters
                ? OptionalInt.of(Integer.parseInt(Objects.toString(
                        parameters.get(parameters.containsKey(SENT_SCALE) ? SENT_SCALE : "scale"), "0")))
                : OptionalInt.empty();
    }
}
