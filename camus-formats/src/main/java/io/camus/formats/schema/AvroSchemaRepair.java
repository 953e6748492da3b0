package io.camus.formats.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.avro.Schema;

/**
 * Makes a schema that a registry has accepted one that strict readers accept too, and gives Connect's named types their
 * logical ones. The encoding of its data stays the same.
 */
public final class AvroSchemaRepair {
    private static final String LOGICAL_TYPE = "logicalType";
    private static final String PRECISION = "precision";
    private static final String SCALE = "scale";

    private AvroSchemaRepair() {}

    public static Schema repair(Schema schema) {
        return SchemaText.rewrite(schema, AvroSchemaRepair::repair);
    }

    private static void repair(ObjectNode text, Schema type) {
        if (type.getType() == Schema.Type.BYTES || type.getType() == Schema.Type.FIXED) {
            repairDecimal(text, type);
        } else {
            ConnectTypes.logicalTypeOf(text.path(ConnectTypes.NAME).asText(), type.getType())
                    .ifPresent(logical -> text.putIfAbsent(LOGICAL_TYPE, text.textNode(logical)));
        }
    }

    private static void repairDecimal(ObjectNode text, Schema type) {
        JsonNode parameters = text.path(ConnectTypes.PARAMETERS);
        boolean isOnlyNamed =
                !text.has(LOGICAL_TYPE) && text.path(ConnectTypes.NAME).asText().equals(ConnectTypes.DECIMAL);
        if (!isOnlyNamed && (!text.path(LOGICAL_TYPE).asText().equals("decimal") || type.getLogicalType() != null)) {
            return;
        }
        int scale = (isOnlyNamed ? parameters : text).path(SCALE).asInt();
        int stated = (isOnlyNamed ? parameters.path("connect.decimal.precision") : text.path(PRECISION)).asInt();
        int digits = stated > 0 ? stated : ConnectTypes.USUAL_PRECISION;

        text.put(SCALE, scale)
                .put(PRECISION, ConnectTypes.withRoomFor(scale, digits))
                .put(LOGICAL_TYPE, "decimal");
        // Avro has no negative scale, and a fixed may be too small. The bytes and their scale are still there.
        if (AvroSchemas.parse(text.toString()).getLogicalType() == null) {
            text.remove(LOGICAL_TYPE);
        }
    }
}
