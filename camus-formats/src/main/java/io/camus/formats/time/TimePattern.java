package io.camus.formats.time;

import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.Locale;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joda.time.DateTimeZone;

/** Reads a whole text strictly by a SimpleDateFormat pattern, taking the pattern's usual slips as they were meant. */
final class TimePattern {
    private static final Pattern QUOTED = Pattern.compile("'[^']*'");
    private static final Pattern QUOTED_OR_FIELD = Pattern.compile("'[^']*'|Y+|h+|S{4,}");
    private static final Pattern LITERAL_UTC = Pattern.compile(".*(Z|UTC|GMT)'\\W*");
    private static final Pattern LONG_FRACTION = Pattern.compile("([.,:]\\d{3})\\d+(?!.*[.,:]\\d{4})");

    private final SimpleDateFormat format;
    private final DateTimeZone zone;
    private final boolean cutsFraction;

    @SuppressWarnings("JavaUtilDate") // SimpleDateFormat's own type.
    TimePattern(String pattern, DateTimeZone defaultZone) {
        String letters = QUOTED.matcher(pattern).replaceAll("");
        String meant = QUOTED_OR_FIELD
                .matcher(pattern)
                .replaceAll(field -> Matcher.quoteReplacement(asMeant(field.group(), letters)));
        format = new SimpleDateFormat(meant, Locale.US);
        format.setLenient(false);
        // The default zone is applied afterwards: a strict format refuses the hour that a clock change skips.
        format.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
        // Otherwise the century of a two-digit year follows the wall clock.
        format.set2DigitYearStart(new Date(0));
        boolean namesZone =
                letters.matches(".*[zZX].*") || LITERAL_UTC.matcher(pattern).matches();
        zone = namesZone ? DateTimeZone.UTC : defaultZone;
        cutsFraction = letters.contains("SSSS");
    }

    private static String asMeant(String field, String letters) {
        return switch (field.charAt(0)) {
            case 'Y' -> letters.contains("w") ? field : field.replace('Y', 'y');
            case 'h' -> letters.contains("a") ? field : field.replace('h', 'H');
            case 'S' -> "SSS";
            default -> field;
        };
    }

    /** Epoch milliseconds, or {@link TimeParser#UNREADABLE}. */
    @SuppressWarnings("JavaUtilDate") // SimpleDateFormat's own type.
    long parse(String original) {
        String text = cutsFraction ? LONG_FRACTION.matcher(original).replaceFirst("$1") : original;
        ParsePosition position = new ParsePosition(0);
        Date date = format.parse(text, position);
        return date == null || position.getIndex() < text.length()
                ? TimeParser.UNREADABLE
                : TimeParser.fromLocal(date.getTime(), zone);
    }
}
