package org.example.old;

import com.linkedin.camus.schemaregistry.SchemaDetails;
import com.linkedin.camus.schemaregistry.SchemaNotFoundException;
import com.linkedin.camus.schemaregistry.SchemaRegistry;
import com.linkedin.camus.schemaregistry.SchemaRegistryException;
import java.util.Properties;
import org.apache.avro.Schema;

/** Knows one schema, as number 7. */
public class FixedRegistry implements SchemaRegistry<Schema> {
    private Schema schema;

    @Override
    public void init(Properties props) {
        schema = new Schema.Parser()
                .parse(("{'type':'record','name':'View','fields':["
                                + "{'name':'timestamp','type':'long'},{'name':'page','type':'string'}]}")
                        .replace('\'', '"'));
    }

    @Override
    public String register(String topic, Schema other) {
        throw new SchemaRegistryException("This registry is read-only");
    }

    @Override
    public Schema getSchemaByID(String topic, String id) {
        if (!id.equals("7")) {
            throw new SchemaNotFoundException(id);
        }
        return schema;
    }

    @Override
    public SchemaDetails<Schema> getLatestSchemaByTopic(String topic) {
        return new SchemaDetails<Schema>(topic, "7", schema);
    }
}
