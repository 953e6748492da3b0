package io.camus.formats.json;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives the properties of an object names that Avro allows. No name depends on their order, or goes to one of two rivals. */
final class JsonColumnNames {
    private JsonColumnNames() {}

    /** The column of each property. */
    static Map<String, String> of(Set<String> properties) {
        Map<String, List<String>> rivals = properties.stream()
                .filter(JsonColumnNames::isMostlyAscii)
                .collect(Collectors.groupingBy(JsonColumnNames::plain));
        Map<String, String> columns = new HashMap<>();
        Deque<String> toEscape = new ArrayDeque<>();
        for (String property : properties) {
            if (isMostlyAscii(property)
                    && requireNonNull(rivals.get(plain(property))).size() == 1) {
                columns.put(property, plain(property));
            } else {
                toEscape.add(property);
            }
        }
        while (!toEscape.isEmpty()) {
            String property = toEscape.remove();
            String column = escaped(property);
            columns.put(property, column);
            // Another property may be spelled just like the escapes.
            toEscape.addAll(Objects.requireNonNullElse(rivals.remove(column), List.of()));
        }
        return columns;
    }

    private static boolean isMostlyAscii(String name) {
        return name.isEmpty()
                || 2 * name.chars().filter(unit -> unit < 0x80).count()
                        > name.codePoints().count();
    }

    private static String plain(String name) {
        return name.replaceAll("\\W", "_").replaceFirst("^(?![A-Za-z_])", "_");
    }

    /** Differs for any two names, since the underscore is escaped too. */
    private static String escaped(String name) {
        StringBuilder column = new StringBuilder(name.isEmpty() ? "_u" : "");
        for (int i = 0; i < name.length(); i++) {
            char unit = name.charAt(i);
            if (unit < 0x80 && (Character.isLetter(unit) || (i > 0 && Character.isDigit(unit)))) {
                column.append(unit);
            } else {
                column.append("_u").append(HexFormat.of().toHexDigits(unit));
            }
        }
        return column.toString();
    }
}
