package io.camus.formats.schema;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;

class HeaderSchemaTest {
    private static Schema recordWith(String field) {
        return AvroSchemas.parse(
                ("{'type':'record','name':'R','fields':[{'name':'v'," + field + "}]}").replace('\'', '"'));
    }

    @Test
    void aPluginsInvalidDefaultIsLeftOut() {
        Schema header = HeaderSchema.of(recordWith("'type':'string','default':null"));

        assertThat(AvroSchemas.parseStrictly(header.toString())).isEqualTo(recordWith("'type':'string'"));
    }

    @Test
    void aTypeThatIsSetAsideComesBackAtAnyDepth() {
        Schema records = recordWith("'type':['null',{'type':'map','values':{'type':'array','items':"
                + "{'type':'fixed','name':'F','size':32,'logicalType':'decimal','precision':76,'scale':3}}}]");

        Schema header = HeaderSchema.of(records);

        assertThat(header.toString()).doesNotContain("\"logicalType\"");
        assertThat(HeaderSchema.recordsOf(header)).isEqualTo(records);
    }

    @Test
    void aDecimalThatReadersTakeStays() {
        Schema records = recordWith("'type':{'type':'bytes','logicalType':'decimal','precision':38}");

        assertThat(HeaderSchema.of(records)).isSameAs(records);
    }
}
