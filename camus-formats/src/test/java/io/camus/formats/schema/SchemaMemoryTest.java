package io.camus.formats.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;

class SchemaMemoryTest {
    private static Schema wide(String moreFields) {
        String columns = IntStream.range(0, 500)
                .mapToObj(i -> "{'name':'c" + i + "','type':['null','string'],'default':null}")
                .collect(Collectors.joining(","));
        return AvroSchemas.parse(
                ("{'type':'record','name':'a.R','doc':'d','aliases':['Old','b.Older','.Oldest'],'k':1,'fields':["
                                + columns + "," + moreFields + "]}")
                        .replace('\'', '"'));
    }

    @Test
    void aCompactedSchemaIsTheSameAndSmaller() {
        Schema schema = wide("""
                {'name':'self','type':['null',{'type':'array','items':'R','k':2}],'doc':'x','aliases':['me'],'order':'ignore','k':3},
                {'name':'sum','type':{'type':'bytes','logicalType':'decimal','precision':4}},
                {'name':'kinds','type':{'type':'map','values':{'type':'enum','name':'E','symbols':['A']}}},
                {'name':'bare','type':{'type':'record','name':'Bare','namespace':'','fields':[]}}""");

        Schema compacted = SchemaCompactor.compact(schema);

        assertThat(compacted).isEqualTo(schema).hasToString(schema.toString());
        assertThat(compacted.getAliases()).isEqualTo(schema.getAliases());
        assertThat(compacted.getField("sum").schema().getLogicalType()).isEqualTo(LogicalTypes.decimal(4));
        assertThat(SchemaFootprint.of(compacted)).isLessThan(SchemaFootprint.of(schema) / 3);
    }

    @Test
    void aNameThatAvroRefusesSurvives() {
        Schema schema = wide("{'name':'my-col','type':'int'}");

        assertThat(SchemaCompactor.compact(schema)).hasToString(schema.toString());
    }

    @Test
    void cachesShareOneBudget() {
        SchemaBudget budget = new SchemaBudget(100);
        List<SchemaCache<String, Integer>> caches =
                List.of(new SchemaCache<>(1000, budget), new SchemaCache<>(1000, budget));

        IntStream.range(0, 100).forEach(i -> caches.get(i % 2).put("id" + i, i, 10));

        assertThat(IntStream.range(0, 100).filter(i -> caches.get(i % 2).find("id" + i) != null))
                .hasSize(10)
                .contains(99);
    }
}
