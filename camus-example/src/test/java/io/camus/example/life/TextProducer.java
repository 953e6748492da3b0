package io.camus.example.life;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.linkedin.camus.etl.kafka.coders.JsonStringMessageDecoder;
import com.linkedin.camus.etl.kafka.common.StringRecordWriterProvider;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/** JSON whose version is a time in one of several notations, or plain text of several lines. Its one fact is the whole text. */
record TextProducer(Random random, Class<?> decoder) implements Producer {
    private static final List<String> TIME_PATTERNS =
            List.of("uuuu-MM-dd'T'HH:mm:ssXXX", "uuuu-MM-dd'T'HH:mm:ssZ", "uuuu-MM-dd HH:mm:ss.SSSxx");
    private static final List<String> PIECES =
            List.of("\n", "\r\n", "\n\tat main", "\\u000a", "\\", "é", "SEQ\t", "{}");

    @Override
    public Event make(long serial, String key, long version, Instant time) {
        String text;
        if (hasKeys()) {
            String written = DateTimeFormatter.ofPattern(
                            TIME_PATTERNS.get(random.nextInt(TIME_PATTERNS.size())), Locale.ROOT)
                    .format(Instant.ofEpochSecond(1_700_000_000 + version)
                            .atOffset(ZoneOffset.ofHours(random.nextInt(5) - 2)));
            text = "{\"serial\":%d,\"timestamp\":%d,\"key\":\"%s\",\"version\":\"%s\"}"
                    .formatted(serial, time.toEpochMilli(), key, written);
        } else {
            text = random.ints(4, 0, PIECES.size()).mapToObj(PIECES::get).collect(Collectors.joining()) + "\"serial\":"
                    + serial;
        }
        String sent = !hasKeys() && random.nextBoolean() ? text + "\n" : text;
        return new Event(serial, hasKeys() ? key : "", version, time, sent.getBytes(UTF_8), Set.of(text));
    }

    @Override
    public boolean hasSchemas() {
        return false;
    }

    @Override
    public boolean hasKeys() {
        return decoder == JsonStringMessageDecoder.class;
    }

    @Override
    public Map<String, String> settings() {
        return Map.of(
                "camus.message.decoder.class",
                decoder.getName(),
                "etl.record.writer.provider.class",
                StringRecordWriterProvider.class.getName());
    }
}
