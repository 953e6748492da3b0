package org.example.old;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.MessageDecoder;
import com.linkedin.camus.coders.MessageDecoderException;
import java.util.Properties;
import org.apache.hadoop.io.Text;
import org.apache.log4j.Logger;
import org.joda.time.DateTimeZone;
import org.joda.time.format.DateTimeFormat;
import org.joda.time.format.DateTimeFormatter;

/** A decoder of payloads, on Gson, Joda and log4j 1.2, that puts a value for its partitioner. */
public class GsonDecoder extends MessageDecoder<byte[], String> {
    private static final Logger LOG = Logger.getLogger(GsonDecoder.class);

    private DateTimeFormatter format;

    @Override
    public void init(Properties props, String topicName) {
        this.props = props;
        this.topicName = topicName;
        format = DateTimeFormat.forPattern(props.getProperty("old.format", "dd.MM.yyyy HH:mm"))
                .withZone(DateTimeZone.UTC);
        LOG.info("Decoding " + topicName);
    }

    @Override
    public CamusWrapper<String> decode(byte[] payload) {
        try {
            JsonObject event =
                    new JsonParser().parse(new String(payload, "UTF-8")).getAsJsonObject();
            long time = format.parseDateTime(event.get("at").getAsString()).getMillis();
            CamusWrapper<String> wrapper =
                    new CamusWrapper<String>(event.get("text").getAsString(), time, "web-1", "shop");
            wrapper.put(new Text("region"), new Text(event.get("region").getAsString()));
            return wrapper;
        } catch (Exception e) {
            throw new MessageDecoderException("Not an event", e);
        }
    }
}
