package io.camus.example.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.linkedin.camus.coders.MessageDecoderException;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccessLogDecoderTest {
    private final AccessLogDecoder decoder = new AccessLogDecoder();

    @Test
    void takesTheEventTimeFromTheLine() {
        var decoded =
                decoder.decode("192.0.2.1 - - [13/Aug/2015:12:47:00 +0200] \"GET /a HTTP/1.1\" 304 -".getBytes(UTF_8));

        assertThat(Instant.ofEpochMilli(decoded.getTimestamp())).isEqualTo("2015-08-13T10:47:00Z");
        assertThat(decoded.getRecord().get("status")).isEqualTo(304);
        assertThat(decoded.getRecord().get("bytes")).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "hello", "192.0.2.1 - - [yesterday] \"GET /a HTTP/1.1\" 200 1"})
    void rejectsWhatIsNotALogLine(String line) {
        assertThatThrownBy(() -> decoder.decode(line.getBytes(UTF_8))).isInstanceOf(MessageDecoderException.class);
    }
}
