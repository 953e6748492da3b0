package com.linkedin.camus.example.schemaregistry;

import com.linkedin.camus.schemaregistry.MemorySchemaRegistry;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/** A registry in memory, under the name that Camus's sample configuration uses. It is empty until a subclass fills it. */
public class DummySchemaRegistry extends MemorySchemaRegistry<Schema> {
    public DummySchemaRegistry() {}

    public DummySchemaRegistry(Configuration unused) {}
}
