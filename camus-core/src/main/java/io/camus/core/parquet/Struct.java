package io.camus.core.parquet;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.io.Encoder;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;

/** A record. */
final class Struct implements Node {
    private final Slot[] fields;

    Struct(List<Slot> fields) {
        this.fields = fields.toArray(Slot[]::new);
    }

    /** Parquet has no group without a column. */
    List<Type> fieldTypes() {
        return fields.length == 0
                ? List.of(Slot.alwaysNull("empty"))
                : Arrays.stream(fields).map(Slot::type).toList();
    }

    @Override
    public Type type(String name, Type.Repetition repetition) {
        return new GroupType(repetition, name, fieldTypes());
    }

    @Override
    public void check(Cursor in) {
        for (Slot field : fields) {
            field.check(in);
        }
    }

    @Override
    public void write(Cursor in, RecordConsumer out) {
        out.startGroup();
        writeFields(in, out);
        out.endGroup();
    }

    void writeFields(Cursor in, RecordConsumer out) {
        for (Slot field : fields) {
            field.write(in, out);
        }
    }

    @Override
    public void read(Group parent, int field, Encoder out) throws IOException {
        readFields(parent.getGroup(field, 0), out);
    }

    void readFields(Group record, Encoder out) throws IOException {
        for (Slot field : fields) {
            field.read(record, out);
        }
    }
}
