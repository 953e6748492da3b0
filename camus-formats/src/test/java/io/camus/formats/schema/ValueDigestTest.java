package io.camus.formats.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueDigestTest {
    private static long digest(Schema schema, String json, Schema target) throws IOException {
        return new ValueDigest(schema, target)
                .read(DecoderFactory.get().binaryDecoder(Samples.datum(schema, json), null));
    }

    @Test
    void itIsTheSameAfterAConversionThatIsRight() throws IOException {
        Schema old = Samples.record(
                "{'name':'n','type':'int'},{'name':'m','type':{'type':'map','values':'float'}},{'name':'next','type':['null','R']}");
        Schema merged = Samples.record(
                "{'name':'added','type':'string','default':'none'},{'name':'m','type':{'type':'map','values':'double'}},{'name':'n','type':['null','long'],'default':null},{'name':'next','type':['null','R'],'default':null}");
        long before = digest(old, "{'n':1,'m':{'a':0.5,'b':2},'next':null}", merged);

        assertThat(digest(merged, "{'added':'none','m':{'b':2,'a':0.5},'n':{'long':1},'next':null}", merged))
                .isEqualTo(before);
        assertThat(digest(merged, "{'added':'other','m':{'b':2,'a':0.5},'n':{'long':1},'next':null}", merged))
                .isNotEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        [PAID,CANCELLED] | {'paid.Event':{'n':1}} | [PAID,CANCELLED] | {'cancelled.Event':{'n':1}}
        'long' | 16777217 | 'float' | 16777217
        'string' | 'a' | 'bytes' | 'a'
        {'type':'long','logicalType':'timestamp-millis'} | 1 | {'type':'long','logicalType':'timestamp-micros'} | 1
        {'type':'enum','name':'E','symbols':['A','B']} | 'A' | {'type':'enum','name':'E','symbols':['B','A']} | 'B'
        {'type':'array','items':'int'} | [1,2] | {'type':'array','items':'int'} | [2,1]
        {'type':'map','values':'int'} | {'a':1,'b':2} | {'type':'map','values':'int'} | {'a':2,'b':1}
        """)
    void itDiffersWhereTheMeaningDoes(String oneType, String one, String otherType, String other) throws IOException {
        Schema target = Samples.holding(otherType);

        assertThat(digest(Samples.holding(oneType), "{'f':" + one + "}", target))
                .isNotEqualTo(digest(target, "{'f':" + other + "}", target));
    }
}
