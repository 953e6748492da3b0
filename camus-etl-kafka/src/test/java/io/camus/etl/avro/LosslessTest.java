package io.camus.etl.avro;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.avro.Schema;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LosslessTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        'int' | ['null','int'] | true
        'int' | 'long' | true
        'long' | 'double' | false
        ['null','int'] | 'int' | false
        ['null','R'] | ['null','R','int'] | true
        {'type':'long','logicalType':'timestamp-millis'} | {'type':'long','logicalType':'timestamp-micros'} | false
        {'type':'enum','name':'E','symbols':['A','B']} | {'type':'enum','name':'E','symbols':['A'],'default':'A'} | false
        {'type':'array','items':{'type':'record','name':'N','fields':[{'name':'a','type':'int'}]}} | {'type':'array','items':{'type':'record','name':'N','fields':[]}} | false
        {'type':'record','name':'N','fields':[{'name':'a','type':'int'}]} | {'type':'record','name':'N','fields':[{'name':'b','aliases':['a'],'type':'int'}]} | true
        """)
    void convertsOnlyWhereNothingIsLost(String written, String latest, boolean expected) {
        assertThat(Lossless.converts(holding(written), holding(latest))).isEqualTo(expected);
    }

    private static Schema holding(String type) {
        return new Schema.Parser()
                .parse(("{'type':'record','name':'R','fields':[{'name':'f','type':" + type + "}]}").replace('\'', '"'));
    }
}
