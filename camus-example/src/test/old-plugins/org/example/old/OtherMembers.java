package org.example.old;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.Message;
import com.linkedin.camus.coders.MessageDecoderException;
import com.linkedin.camus.etl.IEtlKey;
import com.linkedin.camus.etl.kafka.common.AbstractMonitoringEvent;
import com.linkedin.camus.etl.kafka.common.EtlKey;
import com.linkedin.camus.etl.kafka.common.Source;
import com.linkedin.camus.etl.kafka.mapred.EtlMultiOutputFormat;
import com.linkedin.camus.schemaregistry.CachedSchemaRegistry;
import com.linkedin.camus.schemaregistry.SchemaDetails;
import com.linkedin.camus.schemaregistry.SchemaRegistry;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;

/** The members that third parties use and no load calls. That this compiles is the test. */
public class OtherMembers extends AbstractMonitoringEvent {
    public OtherMembers(Configuration conf) {
        super(conf);
    }

    @Override
    public GenericRecord createMonitoringEventRecord(Source source, String topic, long granularity, String tier) {
        SchemaRegistry<Schema> registry = new CachedSchemaRegistry<Schema>(new FixedRegistry(), new Properties());
        SchemaDetails<Schema> latest = new CachedSchemaRegistry<Schema>(registry).getLatestSchemaByTopic(topic);
        GenericRecord event = new GenericData.Record(latest.getSchema());
        event.put("timestamp", source.getStart() + granularity);
        event.put(
                "page",
                Arrays.asList(
                                source.getServer(),
                                source.getService(),
                                source.getCount(),
                                latest.getTopic(),
                                latest.getId(),
                                conf.get(EtlMultiOutputFormat.ETL_DESTINATION_PATH))
                        .toString());
        return event;
    }

    static List<Object> keys(Message message, CamusWrapper<?> wrapper) {
        IEtlKey key = new EtlKey("topic", "1", 0, 0, 1, message.getChecksum());
        key.put(new Text("server"), wrapper.get(new Text("server")));
        return Arrays.<Object>asList(
                new EtlKey().getLeaderId(),
                new EtlKey("topic", "1", 0),
                new EtlKey("topic", "1", 0, 0, 1),
                key.getTopic(),
                key.getPartition(),
                key.getOffset(),
                key.getChecksum(),
                key.getMessageSize(),
                wrapper.getPartitionMap(),
                new SchemaDetails<Schema>("topic", "7"),
                new MessageDecoderException("text"));
    }
}
