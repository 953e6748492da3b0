package io.camus.formats.edit;

import com.linkedin.camus.coders.CamusWrapper;
import io.camus.formats.field.FieldPath;
import io.camus.formats.field.FieldValue;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** The fields of one decoded record. */
public final class RecordFields {
    private RecordFields() {}

    /** Refuses a record that is neither Avro nor a JSON object. */
    public static FieldValue of(CamusWrapper<?> wrapper) {
        Object record = wrapper.getRecord();
        return FieldValue.of(record instanceof IndexedRecord ? record : JsonFieldEditor.tree(record));
    }

    /** Null if the field is null or missing. Refuses a path that leads into a list, where it has no one value. */
    public static @Nullable String text(FieldValue record, FieldPath path) {
        FieldValue found = record.find(path);
        return found == null ? null : found.text();
    }
}
