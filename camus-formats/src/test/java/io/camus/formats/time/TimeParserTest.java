package io.camus.formats.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Random;
import org.joda.time.DateTimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeParserTest {
    private static final DateTimeZone BERLIN = DateTimeZone.forID("Europe/Berlin");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ISO-8601 | 2015-08-13T10:47:00Z | 2015-08-13T10:47:00Z
            ISO-8601 | 2015-08-13 10:47:00.5 | 2015-08-13T08:47:00.500Z
            ISO-8601 | 2015-08-13T10:47:00,123456789+0530 | 2015-08-13T05:17:00.123Z
            ISO-8601 | 2015-08-13 10:47:00-07 | 2015-08-13T17:47:00Z
            ISO-8601 | 2015-08-13 10:47:00 UTC | 2015-08-13T10:47:00Z
            ISO-8601 | 2015-08-13T10:47+02:00[Europe/Paris] | 2015-08-13T08:47:00Z
            ISO-8601 | 20150813T104700Z | 2015-08-13T10:47:00Z
            ISO-8601 | 2015-08-13 | 2015-08-12T22:00:00Z
            ISO-8601 | 2016-12-31T23:59:60Z | 2016-12-31T23:59:59Z
            ISO-8601 | 2015-03-29T02:30:00 | 2015-03-29T01:30:00Z
            ISO-8601 | 2015-10-25T02:30:00 | 2015-10-25T00:30:00Z
            ISO-8601 | [13/Aug/2015:10:47:00 -0700] | 2015-08-13T17:47:00Z
            ISO-8601 | 1439462820 | 2015-08-13T10:47:00Z
            ISO-8601 | 1439462820.123 | 2015-08-13T10:47:00.123Z
            ISO-8601 | 1.439462820123E12 | 2015-08-13T10:47:00.123Z
            ISO-8601 | 1439462820123456 | 2015-08-13T10:47:00.123Z
            ISO-8601 | 1439462820123456789 | 2015-08-13T10:47:00.123Z
            unix | 86400 | 1970-01-02T00:00:00Z
            unix_seconds | 2015-08-13T10:47:00Z | 2015-08-13T10:47:00Z
            unix_milliseconds | 1439462820 | 1970-01-17T15:51:02.820Z
            UNIX_MICROSECONDS | 1439462820 | 1970-01-01T00:23:59.462Z
            yyyyMMdd | 20150813 | 2015-08-12T22:00:00Z
            yyyyMMddHH | 2015081310 | 2015-08-13T08:00:00Z
            yyyy-dd-MM | 2015-08-03 | 2015-03-07T23:00:00Z
            YYYY/MM/dd HH:mm | 2014/12/30 10:47 | 2014-12-30T09:47:00Z
            yyyy/MM/dd HH:mm | 2015/03/29 02:30 | 2015-03-29T01:30:00Z
            yyyy/MM/dd hh:mm | 2015/08/13 12:47 | 2015-08-13T10:47:00Z
            yyyy/MM/dd hh:mm a | 2015/08/13 12:47 AM | 2015-08-12T22:47:00Z
            yyyy/MM/dd HH:mm:ss.SSSSSS | 2015/08/13 10:47:00.123456 | 2015-08-13T08:47:00.123Z
            yyyy-MM-dd'T'HH:mm:ss'Z' | 2015-08-13T10:47:00Z | 2015-08-13T10:47:00Z
            dd.MM.yy HH:mm z | 13.08.69 10:47 PDT | 2069-08-13T17:47:00Z
            yyyy-MM-dd | 2015-08-13T10:47:00Z | 2015-08-13T10:47:00Z
            """)
    void readsTheUsersFormatFirstAndThenTheCommonOnes(String format, String text, Instant expected) {
        assertThat(Instant.ofEpochMilli(new TimeParser(format, BERLIN).parse(text)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "yesterday",
                "2015-02-29",
                "2015-13-01T00:00Z",
                "2015-08-13T24:00Z",
                "2015-08-13T10:4",
                "2015-08-13T10:47:00.Z",
                "2015-08-13T10:47Zx",
                "2015-08-13T10:47+25:00",
                "20150813",
                "12345",
                "1e99",
                "1e999999999",
                "[32/Aug/2015:10:47:00 -0700]",
                "6249223180800000",
                "99999999999999999999"
            })
    void refusesWhatIsNoTime(String text) {
        assertThat(new TimeParser(BERLIN).parse(text)).isEqualTo(TimeParser.UNREADABLE);
    }

    @Test
    void aStatedUnitIsNeverSecondGuessedAndNeverOverflows() {
        assertThat(new TimeParser("unix_milliseconds", BERLIN).parse(1439462820123456L))
                .isEqualTo(1439462820123456L);
        assertThat(new TimeParser("unix", BERLIN).parse(Long.MAX_VALUE / 999)).isEqualTo(TimeParser.UNREADABLE);
    }

    @Test
    void agreesWithTheJdkOnRandomIsoText() {
        Random random = new Random(1);
        TimeParser parser = new TimeParser(BERLIN);
        for (int i = 0; i < 20_000; i++) {
            long precision = (long) Math.pow(10, random.nextInt(10));
            OffsetDateTime time = Instant.ofEpochSecond(
                            random.nextLong(250_000_000_000L), random.nextInt(1_000_000_000) / precision * precision)
                    .atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-56, 57)));
            String text = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
            assertThat(parser.parse(text)).as(text).isEqualTo(time.toInstant().toEpochMilli());
        }
    }

    @Test
    void damagedTextIsReadOrRefusedButNeverThrows() {
        Random random = new Random(2);
        String alphabet = "0123456789999-+:.,TZeE []/";
        List<String> samples = List.of("2015-08-13T10:47:00.123+02:00", "[13/Aug/2015:10:47:00 -0700]", "1.43946282e9");
        List<TimeParser> parsers =
                List.of(new TimeParser(BERLIN), new TimeParser("unix", BERLIN), new TimeParser("y-M-d", BERLIN));
        int refused = 0;
        for (int i = 0; i < 30_000; i++) {
            StringBuilder text = new StringBuilder(samples.get(random.nextInt(samples.size())));
            for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
                int at = random.nextInt(text.length());
                String inserted = String.valueOf(alphabet.charAt(random.nextInt(alphabet.length())));
                text.replace(
                        at, at + random.nextInt(3), inserted.repeat(random.nextInt(8) == 0 ? 9 : random.nextInt(2)));
            }
            refused += parsers.get(i % 3).parse(text.toString()) == TimeParser.UNREADABLE ? 1 : 0;
        }
        assertThat(refused).isBetween(10_000, 29_000);
    }
}
