package org.example.old;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.MessageDecoderException;
import com.linkedin.camus.etl.kafka.coders.JsonStringMessageDecoder;
import com.linkedin.camus.etl.kafka.coders.KafkaAvroMessageDecoder;
import com.linkedin.camus.etl.kafka.common.DateUtils;
import com.linkedin.camus.etl.kafka.common.StringRecordWriterProvider;
import com.linkedin.camus.etl.kafka.partitioner.BaseTimeBasedPartitioner;
import com.linkedin.camus.etl.kafka.partitioner.DefaultPartitioner;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.joda.time.DateTimeZone;

/** Plugins that extend the built-in ones, and use their protected members. */
public final class Subclasses {
    private Subclasses() {}

    /** Drops a version from the front of the payload. */
    public static class PrefixedJsonDecoder extends JsonStringMessageDecoder {
        @Override
        public CamusWrapper<String> decode(byte[] payload) {
            return super.decode(Arrays.copyOfRange(payload, "v1|".length(), payload.length));
        }
    }

    /** Reads a schema id of one byte, and then Avro. */
    public static class OneByteIdDecoder extends KafkaAvroMessageDecoder {
        @Override
        public CamusWrapper<GenericData.Record> decode(byte[] payload) {
            Schema schema = registry.getSchemaByID(topicName, Byte.toString(payload[0]));
            try {
                return new CamusAvroWrapper(new GenericDatumReader<GenericData.Record>(schema)
                        .read(null, decoderFactory.binaryDecoder(payload, 1, payload.length - 1, null)));
            } catch (IOException e) {
                throw new MessageDecoderException(e);
            }
        }
    }

    public static class DashedPartitioner extends DefaultPartitioner {
        @Override
        public void setConf(Configuration conf) {
            super.setConf(conf);
            outputDateFormatter =
                    DateUtils.getDateTimeFormatter(OUTPUT_DATE_FORMAT.replace('/', '-'), DateTimeZone.UTC);
        }
    }

    public static class QuarterPartitioner extends BaseTimeBasedPartitioner {
        @Override
        public void setConf(Configuration conf) {
            if (conf != null) {
                init(15 * 60000L, "HHmm", Locale.US, DateTimeZone.UTC);
            }
            super.setConf(conf);
        }
    }

    public static class JsonWriterProvider extends StringRecordWriterProvider {
        public JsonWriterProvider(TaskAttemptContext context) {
            super(context);
        }

        @Override
        public String getFilenameExtension() {
            return ".json" + super.getFilenameExtension();
        }
    }
}
