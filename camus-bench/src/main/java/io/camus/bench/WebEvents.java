package io.camus.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;

/** Made-up page views with twelve fields, the same for the same number. They span six hours of yesterday, in UTC. */
final class WebEvents {
    static final Schema SCHEMA = SchemaBuilder.record("WebEvent")
            .fields()
            .requiredString("id")
            .requiredLong("timestamp")
            .requiredLong("user_id")
            .requiredString("session_id")
            .requiredString("event_type")
            .requiredString("url")
            .requiredString("referrer")
            .requiredString("user_agent")
            .requiredString("ip")
            .requiredString("country")
            .requiredInt("status")
            .requiredInt("duration_ms")
            .endRecord();

    private static final long SPAN = Duration.ofHours(6).toMillis();

    @SuppressWarnings("TimeInStaticInitializer") // One day for the whole process, which the sweeper takes by default.
    private static final long START = Instant.now()
            .truncatedTo(ChronoUnit.DAYS)
            .minus(Duration.ofHours(18))
            .toEpochMilli();

    private static final List<String> TYPES =
            List.of("page_view", "page_view", "page_view", "click", "scroll", "search", "add_to_cart", "purchase");
    private static final List<String> SECTIONS = List.of("products", "articles", "search", "account", "offers", "help");
    private static final List<String> REFERRERS = List.of(
            "https://search.example/",
            "https://shop.example/home",
            "https://social.example/feed",
            "https://mail.example/inbox",
            "");
    private static final List<String> AGENTS = List.of(
            "Mozilla/5.0 (Windows NT 10.0; x64) Chrome/131.0",
            "Mozilla/5.0 (iPhone; iOS 18_1) Safari/604.1",
            "Mozilla/5.0 (X11; Linux x86_64) Firefox/133.0",
            "Mozilla/5.0 (Linux; Android 15) Chrome/131.0",
            "Mozilla/5.0 (Macintosh; OS X 15) Safari/605.1");
    private static final List<String> COUNTRIES = List.of("US", "US", "DE", "IN", "BR", "JP", "GB", "FR", "CN", "NG");

    private WebEvents() {}

    /** The values of event {@code number} of {@code total}, in the order of the schema. */
    static List<Object> values(long number, long total) {
        SplittableRandom random = new SplittableRandom(number);
        long user = random.nextLong(1_000_000);
        return List.of(
                new UUID(random.nextLong(), random.nextLong()).toString(),
                START + number * SPAN / total,
                user,
                HexFormat.of().toHexDigits(new SplittableRandom(-user).nextLong()),
                pick(TYPES, random),
                "https://shop.example/" + pick(SECTIONS, random) + "/" + random.nextInt(50_000),
                pick(REFERRERS, random),
                pick(AGENTS, random),
                "10." + (user >> 16) + "." + (user >> 8 & 255) + "." + (user & 255),
                pick(COUNTRIES, random),
                random.nextInt(50) == 0 ? 404 : 200,
                random.nextInt(3000));
    }

    private static String pick(List<String> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** In Confluent's framing. */
    static byte[] avro(List<Object> values, int schemaId) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
        bytes.write(ByteBuffer.allocate(5).putInt(1, schemaId).array());
        BinaryEncoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);
        for (Object value : values) {
            if (value instanceof Number number) {
                out.writeLong(number.longValue());
            } else {
                out.writeString((String) value);
            }
        }
        return bytes.toByteArray();
    }

    /** No value needs an escape. */
    static byte[] json(List<Object> values) {
        StringBuilder text = new StringBuilder(400);
        for (Schema.Field field : SCHEMA.getFields()) {
            Object value = values.get(field.pos());
            String quote = value instanceof Number ? "" : "\"";
            text.append(text.isEmpty() ? "{\"" : ",\"")
                    .append(field.name())
                    .append("\":")
                    .append(quote)
                    .append(value)
                    .append(quote);
        }
        return text.append('}').toString().getBytes(UTF_8);
    }
}
