package io.camus.etl.settings;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.camus.core.CamusException;
import io.camus.core.settings.Setting;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatSettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            schema.registry.url | registry:8081
            schema.registry.url | http://etl:hunter2/x@registry
            schema.registry.url | http://etl:hunter2,x@registry
            schema.registry.url | http://etl:hunter2%@registry
            schema.registry.url | http://registry:99999
            camus.message.timestamp.format | unix_millis
            etl.default.timezone | Europe/Atlantis
            etl.output.codec | lzo
            etl.deflate.level | 10
            etl.destination.path.topic.sub.dir | ../elsewhere
            """)
    void aBadValueIsRefusedByKeyWithoutItsPassword(String key, String value) {
        Properties props = new Properties();
        props.setProperty(key, value);
        Setting<?> setting = Stream.of(DecodeSettings.GROUP, OutputSettings.GROUP)
                .flatMap(group -> group.settings().stream())
                .filter(candidate -> candidate.key().equals(key))
                .findFirst()
                .orElseThrow();

        assertThatThrownBy(() -> setting.from(props))
                .isInstanceOf(CamusException.class)
                .hasMessageContainingAll(key, "expected")
                .hasMessageNotContaining("hunter2");
    }
}
