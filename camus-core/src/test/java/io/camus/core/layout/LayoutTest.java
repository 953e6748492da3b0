package io.camus.core.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.Interval;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutTest {
    private static final DateTimeZone ZONE = DateTimeZone.forID("America/Sao_Paulo");

    private static Layout template(String text) {
        return new TemplateLayout(PathTemplate.parse(text), "shop.orders", ZONE, Locale.US);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hourly/{time:yyyy/MM/dd/HH}",
                "c={field:geo.country}/dt={time:yyyy-MM-dd}/hour={time:HH}/{header:app}",
                "{field:a}-{time:yyyyMMdd'T'HH:mm}/{topic}",
                "{time:yyyy}/{time:MMMM}/{time:d}",
                "{field:a}"
            })
    void everyPathParsesBackToItsValuesAndAPeriodWithItsTime(String text) {
        Layout layout = template(text);
        long places = PathTemplate.parse(text).parts().stream()
                .filter(PathTemplate.Part::takesValue)
                .count();
        List<String> samples = List.of("", "DE", "a/b", "_x", ".", "%2F", "a=b:c", "主题", "2-3", "$1\\", "\n");
        Random random = new Random(3);
        for (int i = 0; i < 500; i++) {
            PartitionKey key = new PartitionKey(
                    random.nextLong(1_600_000_000_000L, 1_900_000_000_000L),
                    Stream.generate(() -> samples.get(random.nextInt(samples.size())))
                            .limit(places)
                            .toList());

            PartitionKey parsed =
                    layout.parse(layout.path(key)).orElseThrow(() -> new AssertionError(layout.path(key)));

            assertThat(parsed.values()).isEqualTo(key.values());
            assertThat(layout.period(parsed).map(period -> period.contains(key.time())))
                    .as(layout.path(key))
                    .isEqualTo(text.contains("{time") ? Optional.of(true) : Optional.empty());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "shop_orders/c=DE/26/3/1",
                "shop_orders/c=DE/2026/02/30",
                "shop_orders/c=/2026/03/01",
                "shop_orders/c=%44E/2026/03/01",
                "other/c=DE/2026/03/01",
                "shop_orders/c=DE/2026/03/01/14"
            })
    void aPathThatItWouldNotMakeIsNotParsed(String path) {
        Layout layout = template("c={field:country}/{time:yyyy/MM/dd}");

        assertThat(layout.parse("shop_orders/c=DE/2026/03/01")).isPresent();
        assertThat(layout.parse(path)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "yyyy/MM/dd, 2017/10/15, 2017-10-15T03:00Z, 2017-10-16T02:00Z",
        "yyyy/MM/dd, 2018/02/17, 2018-02-17T02:00Z, 2018-02-18T03:00Z",
        "yyyy/MM/dd/HH, 2018/02/17/23, 2018-02-18T01:00Z, 2018-02-18T03:00Z"
    })
    void aPeriodFollowsTheClocksWhenTheyChange(String pattern, String path, String start, String end) {
        Layout layout = TimeLayout.of(pattern, ZONE);

        assertThat(layout.parse(path).flatMap(layout::period))
                .contains(new Interval(new DateTime(start, ZONE), new DateTime(end, ZONE)));
    }
}
