package io.camus.formats.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatumConversionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        'int' | ['null','int'] | 7 | {'int':7}
        'int' | 'long' | -7 | -7
        'int' | ['double','long'] | 16777217 | {'long':16777217}
        'float' | 'double' | 0.5 | 0.5
        ['null','R'] | ['null','int','R'] | {'R':{'f':null}} | {'R':{'f':null}}
        ['null',PAID] | ['null',CANCELLED,PAID] | {'paid.Event':{'n':1}} | {'paid.Event':{'n':1}}
        [PAID,CANCELLED] | [CANCELLED,PAID] | {'cancelled.Event':{'n':1}} | {'cancelled.Event':{'n':1}}
        {'type':'enum','name':'E','symbols':['A','B']} | {'type':'enum','name':'E','symbols':['C','B','A']} | 'A' | 'A'
        {'type':'map','values':{'type':'array','items':'int'}} | {'type':'map','values':{'type':'array','items':['null','long']}} | {'k':[1,2]} | {'k':[{'long':1},{'long':2}]}
        {'type':'string','avro.java.string':'String'} | {'type':'string','connect.doc':'a note'} | 'a' | 'a'
        {'type':'record','name':'N','fields':[{'name':'a','type':'int'},{'name':'c','type':'string'}]} | {'type':'record','name':'M','aliases':['N'],'fields':[{'name':'c','type':'string'},{'name':'d','type':'bytes','default':'\\u00ff'},{'name':'b','aliases':['a'],'type':'int'}]} | {'a':1,'c':'x'} | {'c':'x','d':'\\u00ff','b':1}
        """)
    void aValueKeepsItsBranchAndItsMeaning(String from, String to, String before, String after) throws IOException {
        byte[] datum = Samples.datum(Samples.holding(from), "{'f':" + before + "}");

        assertThat(DatumConversion.between(Samples.holding(from), Samples.holding(to))
                        .orElseThrow()
                        .apply(datum, 0, datum.length))
                .isEqualTo(Samples.datum(Samples.holding(to), "{'f':" + after + "}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        'long' | 'double'
        'string' | 'bytes'
        ['null','int'] | 'int'
        ['int','long'] | 'long'
        PAID | CANCELLED
        {'type':'enum','name':'E','symbols':['A','B']} | {'type':'enum','name':'E','symbols':['A'],'default':'A'}
        {'type':'record','name':'N','fields':[{'name':'a','type':'int'}]} | {'type':'record','name':'N','fields':[]}
        {'type':'record','name':'N','fields':[]} | {'type':'record','name':'N','fields':[{'name':'a','type':'string','default':null}]}
        {'type':'record','name':'N','fields':[{'name':'a','type':'int'},{'name':'b','type':'int'}]} | {'type':'record','name':'N','fields':[{'name':'b','aliases':['a'],'type':'int'}]}
        """)
    void whatWouldBeLostIsNotConverted(String from, String to) {
        assertThat(DatumConversion.between(Samples.holding(from), Samples.holding(to)))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        {'type':'long','logicalType':'timestamp-millis'} | {'type':'long','logicalType':'timestamp-micros'}
        'long','logicalType':'timestamp-millis' | 'long','logicalType':'timestamp-micros'
        {'type':'long','connect.name':'io.debezium.time.Timestamp'} | {'type':'long','connect.name':'io.debezium.time.MicroTimestamp'}
        ['null',{'type':'int','connect.name':'io.debezium.time.Date'}] | ['null','long']
        'string' | {'type':'string','camus.json.text':'true'}
        {'type':'bytes','connect.name':'org.apache.kafka.connect.data.Decimal','connect.parameters':{'scale':'2'}} | {'type':'bytes','connect.name':'org.apache.kafka.connect.data.Decimal','connect.parameters':{'scale':'3'}}
        {'type':'array','items':{'type':'long','unit':'cents'}} | {'type':'array','items':{'type':'long','unit':'euros'}}
        {'type':'fixed','name':'X','size':2} | {'type':'fixed','name':'X','size':3}
        """)
    void typesOfAnotherMeaningAreNeitherConvertedNorMerged(String one, String other) {
        assertThat(DatumConversion.between(Samples.holding(one), Samples.holding(other)))
                .isEmpty();
        assertThat(SchemaMerger.merge(Samples.holding(one), Samples.holding(other), Set.of()))
                .isEmpty();
        assertThat(SchemaMerger.merge(Samples.holding(other), Samples.holding(one), Set.of()))
                .isEmpty();
    }

    @Test
    void aMergedSchemaStillHoldsEveryEarlierVersionAndKnowsItsDefaults() {
        List<Schema> versions = Stream.of(
                        "",
                        "{'name':'f','type':'int','default':1}",
                        "{'name':'f','type':'long','default':2}",
                        "{'name':'f','type':['null','long']}")
                .map(Samples::record)
                .toList();

        Schema merged = versions.stream()
                .reduce((first, second) ->
                        SchemaMerger.merge(first, second, Set.of()).orElseThrow())
                .orElseThrow();

        assertThat(versions)
                .allSatisfy(version ->
                        assertThat(DatumConversion.between(version, merged)).isPresent());
        assertThat(FieldDefaults.values(merged.getField("f"))).containsExactlyInAnyOrder(1L, 2L);
    }
}
