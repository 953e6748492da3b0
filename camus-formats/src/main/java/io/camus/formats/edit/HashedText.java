package io.camus.formats.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.camus.formats.field.FieldValue;
import io.camus.formats.schema.AvroSchemas;
import io.camus.formats.schema.TypeMeaning;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Base64;
import org.apache.avro.Schema;

/** The text of a value that a hash is taken of. Pseudonyms are joined on for years, so it must not follow a column's type. */
final class HashedText {
    private HashedText() {}

    /** For a value of an Avro or Protobuf record. A decimal counts as its bytes. */
    static String of(Object value) {
        return requireNonNull(FieldValue.textOf(value));
    }

    /** For a value under a JSON Schema, where a decimal counts as a double, and bytes as their Base64. */
    static String ofJsonSchemaValue(Object value, Schema declared) {
        if (!(value instanceof ByteBuffer bytes)) {
            return of(value);
        }
        BigDecimal number = TypeMeaning.decimal(bytes, AvroSchemas.branchOf(declared, bytes));
        if (number == null) {
            return ISO_8859_1
                    .decode(Base64.getEncoder().encode(bytes.duplicate()))
                    .toString();
        }
        double nearest = number.doubleValue();
        // Whole numbers that share their nearest double may be the ids of different people.
        boolean keepsItApart = Double.isFinite(nearest)
                && (number.stripTrailingZeros().scale() > 0 || new BigDecimal(nearest).compareTo(number) == 0);
        return keepsItApart ? Double.toString(nearest) : number.toPlainString();
    }
}
