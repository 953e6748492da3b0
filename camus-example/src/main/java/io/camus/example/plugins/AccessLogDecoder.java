package io.camus.example.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.MessageDecoder;
import com.linkedin.camus.coders.MessageDecoderException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.io.Text;

/**
 * Turns a web server's log line, in the Common Log Format, into an Avro record for the default writer. The line's own
 * time decides which directory it goes to.
 */
public final class AccessLogDecoder extends MessageDecoder<byte[], GenericRecord> {
    private static final Schema SCHEMA = SchemaBuilder.record("Request")
            .namespace("io.camus.example")
            .fields()
            .requiredLong("timestamp")
            .requiredString("client")
            .requiredString("method")
            .requiredString("path")
            .requiredInt("status")
            .optionalLong("bytes")
            .endRecord();
    private static final Pattern LINE = Pattern.compile("(?<client>\\S+) \\S+ \\S+ \\[(?<time>[^]]+)] "
            + "\"(?<method>\\S+) (?<path>\\S+) [^\"]*\" (?<status>\\d{3}) (?:(?<bytes>\\d{1,18})|-)\\s*");
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("dd/MMM/uuuu:HH:mm:ss Z", Locale.ENGLISH);

    @Override
    public CamusWrapper<GenericRecord> decode(byte[] payload) {
        Matcher line = LINE.matcher(new String(payload, UTF_8));
        if (!line.matches()) {
            // Throwing quarantines this one record, with its bytes, and the partition goes on.
            throw new MessageDecoderException("The line is not in the Common Log Format");
        }
        long time = time(line.group("time"));
        String bytes = line.group("bytes");
        GenericRecord request = new GenericData.Record(SCHEMA);
        request.put("timestamp", time);
        request.put("client", line.group("client"));
        request.put("method", line.group("method"));
        request.put("path", line.group("path"));
        request.put("status", Integer.valueOf(line.group("status")));
        request.put("bytes", bytes == null ? null : Long.valueOf(bytes));
        CamusWrapper<GenericRecord> decoded = new CamusWrapper<>(request, time);
        decoded.put(new Text("status"), new Text(line.group("status")));
        return decoded;
    }

    private static long time(String text) {
        try {
            return OffsetDateTime.parse(text, TIME).toInstant().toEpochMilli();
        } catch (DateTimeParseException e) {
            throw new MessageDecoderException("The line's time is not like 13/Aug/2015:10:47:00 +0000", e);
        }
    }
}
