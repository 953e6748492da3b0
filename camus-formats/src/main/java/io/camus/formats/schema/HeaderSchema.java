package io.camus.formats.schema;

import java.util.Set;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/**
 * The schema in the header of an Avro file. Spark refuses a whole file for one logical type that it lacks, so the header
 * names such a type under a property of our own, and others read the plain number or bytes.
 */
public final class HeaderSchema {
    private static final String LOGICAL_TYPE = "logicalType";
    private static final String SET_ASIDE = "camus.logicalType";
    private static final Set<String> REFUSED = Set.of("time-micros", "timestamp-nanos", "local-timestamp-nanos");

    private HeaderSchema() {}

    /** The header for records of a schema. */
    public static Schema of(Schema records) {
        return SchemaText.rewrite(records, (text, type) -> {
            if (isRefused(text.path(LOGICAL_TYPE).asText(), type)) {
                text.set(SET_ASIDE, text.remove(LOGICAL_TYPE));
            }
        });
    }

    /** The schema of the records under a header. */
    public static Schema recordsOf(Schema header) {
        return SchemaText.rewrite(header, (text, type) -> {
            if (text.has(SET_ASIDE)) {
                text.set(LOGICAL_TYPE, text.remove(SET_ASIDE));
            }
        });
    }

    private static boolean isRefused(String logicalType, Schema type) {
        return logicalType.equals("decimal")
                ? !(type.getLogicalType() instanceof LogicalTypes.Decimal decimal
                        && decimal.getPrecision() <= AvroSchemas.READABLE_PRECISION)
                : REFUSED.contains(logicalType);
    }
}
