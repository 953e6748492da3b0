package io.camus.example.life;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A seeded Avro schema, and the changes that teams make to one. Every field and named type has a number of its own. */
final class SchemaHistory {
    private static final List<String> BRANCHES = List.of("paid", "cancelled", "refunded");
    /** Types that have the same bytes and another meaning, or that widen into each other. */
    private static final List<List<String>> KINDRED = List.of(
            List.of("'int'", "'long'"),
            List.of("'float'", "'double'"),
            List.of(
                    "'long'",
                    "{'type':'long','logicalType':'timestamp-millis'}",
                    "{'type':'long','logicalType':'timestamp-micros'}"),
            List.of(
                    "{'type':'long','connect.name':'io.debezium.time.Timestamp'}",
                    "{'type':'long','connect.name':'io.debezium.time.MicroTimestamp'}"),
            List.of("'string'", "{'type':'string','camus.json.text':'true'}"),
            List.of(
                    "{'type':'bytes','logicalType':'decimal','precision':9,'scale':0}",
                    "{'type':'bytes','logicalType':'decimal','precision':9,'scale':2}"));

    private enum Kind {
        SCALAR,
        ENUM,
        UNION,
        RECORD,
        LIST,
        MAP
    }

    private final Random random;
    private final List<Field> top = new ArrayList<>();
    private final List<List<Field>> records = new ArrayList<>(List.of(top));
    private int numbers;

    SchemaHistory(Random random) {
        this.random = random;
        top.add(new Field(Kind.UNION));
        top.add(new Field(Kind.SCALAR));
        top.add(new Field(Kind.SCALAR));
        top.add(new Field(pick(List.of(Kind.values()))));
    }

    /** The fields that change, as JSON with single quotes. */
    String fields() {
        return json(top);
    }

    String evolve() {
        List<Field> record = random.nextBoolean() ? top : pick(records);
        Field field = pick(record);
        return switch (random.nextInt(10)) {
            case 0, 1 -> {
                record.add(
                        random.nextInt(record.size() + 1),
                        new Field(record.equals(top) ? pick(List.of(Kind.values())) : Kind.SCALAR));
                yield "a field is added";
            }
            case 2 -> record.size() > 2 && record.remove(field) ? field.name + " is removed" : "nothing";
            case 3 -> {
                field.aliases.add("'" + field.name + "'");
                field.name = "f" + field.number + "_renamed" + field.aliases.size();
                yield field.name + " gets its name";
            }
            case 4 -> {
                field.fallback = random.nextInt(4);
                field.isOptional = random.nextBoolean();
                Collections.shuffle(record, random);
                yield field.name + " gets another default and place";
            }
            default -> {
                field.variant++;
                yield field.name + " gets another type, symbol or branch";
            }
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String json(List<Field> fields) {
        return fields.stream().map(Field::json).collect(Collectors.joining(","));
    }

    private final class Field {
        final int number = numbers++;
        final Kind kind;
        final List<String> kindred = pick(KINDRED);
        final List<Field> parts = new ArrayList<>();
        final List<String> aliases = new ArrayList<>();
        String name = "f" + number;
        boolean isOptional = random.nextInt(3) == 0;
        /** 0 for no default. */
        int fallback = random.nextInt(3);

        int variant;

        Field(Kind kind) {
            this.kind = kind;
            if (kind != Kind.SCALAR && kind != Kind.ENUM) {
                parts.add(new Field(Kind.SCALAR));
                records.add(parts);
            }
        }

        String json() {
            String type = type();
            boolean isNullable = isOptional || kind == Kind.UNION;
            String value = isNullable
                    ? "null"
                    : kind == Kind.ENUM
                            ? "'S0'"
                            : kind != Kind.SCALAR
                                    ? ""
                                    : type.matches(".*(string|bytes).*")
                                            ? "'" + fallback + "'"
                                            : Integer.toString(fallback);
            return "{'name':'%s','aliases':%s,'type':%s%s}"
                    .formatted(
                            name,
                            aliases,
                            isNullable ? "['null'," + type + "]" : type,
                            fallback == 0 || value.isEmpty() ? "" : ",'default':" + value);
        }

        private String type() {
            return switch (kind) {
                case SCALAR -> kindred.get(variant % kindred.size());
                case ENUM ->
                    "{'type':'enum','name':'Enum%d','symbols':%s}"
                            .formatted(
                                    number,
                                    IntStream.rangeClosed(0, variant)
                                            .mapToObj(i -> "'S" + (variant - i) + "'")
                                            .toList());
                // The newest first, and all of one short name and shape.
                case UNION ->
                    IntStream.rangeClosed(0, Math.min(variant, 2))
                            .map(i -> Math.min(variant, 2) - i)
                            .mapToObj(i -> record(BRANCHES.get(i) + number + ".Event"))
                            .collect(Collectors.joining(","));
                case RECORD -> record("Record" + number);
                case LIST -> "{'type':'array','items':" + record("Item" + number) + "}";
                case MAP -> "{'type':'map','values':" + record("Entry" + number) + "}";
            };
        }

        private String record(String fullName) {
            return "{'type':'record','name':'" + fullName + "','fields':[" + SchemaHistory.json(parts) + "]}";
        }
    }
}
