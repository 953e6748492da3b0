package io.camus.core.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.camus.core.CamusException;
import java.io.IOException;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a properties file as people really save it. */
public final class PropertiesFile {
    // Blanks at the end of a line are never meant, but for a value that is one escaped space.
    private static final Pattern TRAILING_BLANKS = Pattern.compile("(?m)(?<![=:]\\\\|[=:] \\\\)\\h+$");

    private static final Pattern BROKEN_LIST =
            Pattern.compile("(?m)^\\h*+([^#!;/\\s].*),\\R\\h*+[^\\s=:#!;/\\[]++(?:(?<=,)[^=:\\r\\n]*)?$");
    private static final Pattern LOST_BACKSLASH = Pattern.compile("(?m)^\\h*+[^#!\\s].*?(?<!\\\\)\\\\[dwDWS][+*{]");

    private PropertiesFile() {}

    /**
     * The keys and values in the order of their last appearance, so that of two names for one Hadoop setting the later
     * wins, as of a repeated key.
     *
     * @param name what to call the file in a message
     */
    public static Map<String, String> parse(byte[] bytes, String name) {
        String text = new String(bytes, UTF_8).replaceAll("[\uFEFF\u200B]", "");
        if (text.indexOf(0) >= 0) {
            throw CamusException.usage(name + " is not UTF-8 text (is it UTF-16?). Save it as UTF-8.");
        }
        text = TRAILING_BLANKS.matcher(text.replace('\u00A0', ' ')).replaceAll("");
        refuse(
                BROKEN_LIST,
                text,
                name,
                "ends with a comma, but the next line is not part of it. End the line with ,\\");
        refuse(
                LOST_BACKSLASH,
                text,
                name,
                "has a pattern such as \\d+, whose backslash a properties file drops. Write \\\\d+");
        Map<String, String> entries = new LinkedHashMap<>();
        try {
            new OrderedSink(entries).load(new StringReader(text));
        } catch (IOException | IllegalArgumentException e) {
            throw CamusException.usage(
                    name + " has a \\u that four hex digits do not follow. Write a backslash as \\\\.");
        }
        entries.forEach((key, value) -> {
            if (value.indexOf('\uFFFD') >= 0) {
                throw CamusException.usage(
                        key + " in " + name
                                + " holds a character that is not UTF-8. Save the file as UTF-8, or write the character as \\uXXXX.");
            }
        });
        return entries;
    }

    private static void refuse(Pattern slip, String text, String name, String advice) {
        Matcher found = slip.matcher(text);
        if (found.find()) {
            long line = text.substring(0, found.start()).lines().count() + 1;
            throw CamusException.usage("Line " + line + " of " + name + " " + advice + " instead.");
        }
    }

    private static final class OrderedSink extends Properties {
        private static final long serialVersionUID = 1L;
        private final transient Map<String, String> entries;

        OrderedSink(Map<String, String> entries) {
            this.entries = entries;
        }

        @Override
        public synchronized @Nullable Object put(Object key, Object value) {
            String earlier = entries.remove(key.toString());
            entries.put(key.toString(), value.toString());
            return earlier;
        }
    }
}
