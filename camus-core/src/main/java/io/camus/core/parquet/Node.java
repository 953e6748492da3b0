package io.camus.core.parquet;

import java.io.IOException;
import org.apache.avro.io.Encoder;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.Type;

/** How the values of one Avro type, other than null or a union, lie in Parquet. Immutable. */
interface Node {
    Type type(String name, Type.Repetition repetition);

    /** Passes over a value, and throws {@link MisfitException} if readers would refuse a file that held it. */
    void check(Cursor in);

    void write(Cursor in, RecordConsumer out);

    /** The inverse of {@link #write}, for a field that is present. */
    void read(Group parent, int field, Encoder out) throws IOException;
}
