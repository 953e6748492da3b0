package io.camus.formats.edit;

import static java.util.Objects.requireNonNull;

import io.camus.formats.field.FieldPath;
import io.camus.formats.schema.FieldDefaults;
import io.camus.formats.schema.SchemaProperties;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** An {@link FieldEdit} worked out for one Avro schema. */
public final class AvroFieldEdit {
    private record Change(Schema schema, UnaryOperator<@Nullable Object> function) {}

    private record Move(int from, Change change) {}

    private final FieldEdit edit;
    private final Map<String, Integer> uses = new HashMap<>();
    private final boolean isJsonSchema;
    private final Change whole;

    public AvroFieldEdit(Schema schema, FieldEdit edit) {
        this.edit = edit;
        this.isJsonSchema =
                schema.getType() == Schema.Type.RECORD && SchemaProperties.JSON_NAMESPACE.equals(schema.getNamespace());
        countUses(schema, uses);
        this.whole = enter(schema, edit.chosen(), "edited");
    }

    public Object apply(IndexedRecord record) {
        return requireNonNull(whole.function().apply(record));
    }

    /** Counts how often each record type occurs. */
    static void countUses(Schema schema, Map<String, Integer> uses) {
        switch (schema.getType()) {
            case RECORD -> {
                if (uses.merge(schema.getFullName(), 1, Integer::sum) <= 2) {
                    schema.getFields().forEach(field -> countUses(field.schema(), uses));
                }
            }
            case UNION -> schema.getTypes().forEach(branch -> countUses(branch, uses));
            case ARRAY -> countUses(schema.getElementType(), uses);
            case MAP -> countUses(schema.getValueType(), uses);
            default -> {}
        }
    }

    /** A changed copy of a record type. If the type occurs elsewhere too, Avro needs another name for the copy. */
    static Schema copyOf(Schema record, List<Schema.Field> fields, Map<String, Integer> uses, String suffix) {
        String name = record.getName() + (uses.getOrDefault(record.getFullName(), 0) > 1 ? "_" + suffix : "");
        Schema copy = Schema.createRecord(name, record.getDoc(), record.getNamespace(), false, fields);
        copy.addAllProps(record);
        return copy;
    }

    private Change enter(Schema schema, FieldPath step, String place) {
        if (!schema.isUnion() && SchemaProperties.holdsJson(schema)) {
            return new Change(schema, text -> JsonFieldEditor.editedBelow(requireNonNull(text), edit, step));
        }
        return switch (schema.getType()) {
            case RECORD -> enterRecord(schema, step, place);
            case MAP -> enterMap(schema, step, place);
            case ARRAY -> {
                Change item = enter(schema.getElementType(), step, place);
                yield new Change(
                        Schema.createArray(item.schema()),
                        items -> ((Collection<?>) requireNonNull(items))
                                .stream().map(item.function()).toList());
            }
            case UNION -> {
                List<Change> branches = schema.getTypes().stream()
                        .map(branch -> enter(branch, step, place))
                        .toList();
                yield new Change(
                        Schema.createUnion(
                                branches.stream().map(Change::schema).distinct().toList()),
                        value -> branches.get(GenericData.get().resolveUnion(schema, value))
                                .function()
                                .apply(value));
            }
            default ->
                edit.action() == FieldEdit.Action.KEEP
                        ? new Change(Schema.create(Schema.Type.NULL), value -> null)
                        : new Change(schema, value -> value);
        };
    }

    private Optional<Change> changeOf(Schema schema, @Nullable FieldPath step, String place) {
        FieldEdit.Fate fate = edit.fateOf(step);
        if (fate == FieldEdit.Fate.IS_REPLACED && SchemaProperties.holdsJson(schema)) {
            return Optional.of(new Change(schema, text -> text == null ? null : JsonFieldEditor.replaced(text, edit)));
        }
        return switch (fate) {
            case GOES -> Optional.empty();
            case STAYS -> Optional.of(new Change(schema, value -> value));
            case IS_ENTERED -> Optional.of(enter(schema, requireNonNull(step), place));
            case IS_REPLACED ->
                Optional.of(new Change(
                        schema.isNullable()
                                ? SchemaBuilder.unionOf()
                                        .nullType()
                                        .and()
                                        .stringType()
                                        .endUnion()
                                : Schema.create(Schema.Type.STRING),
                        value -> value == null
                                ? null
                                : edit.replacement()
                                        .apply(
                                                isJsonSchema
                                                        ? HashedText.ofJsonSchemaValue(value, schema)
                                                        : HashedText.of(value))));
        };
    }

    private Change enterRecord(Schema schema, FieldPath step, String place) {
        List<Schema.Field> fields = new ArrayList<>();
        List<Move> moves = new ArrayList<>();
        for (Schema.Field field : schema.getFields()) {
            FieldPath own = stepOf(schema, field, step);
            boolean isReplaced = edit.fateOf(own) == FieldEdit.Fate.IS_REPLACED;
            if (isReplaced && field.getProp(SchemaProperties.NANOS_OF) != null) {
                continue;
            }
            changeOf(field.schema(), own, place + "_" + field.name()).ifPresent(change -> {
                fields.add(
                        edit.fateOf(own) == FieldEdit.Fate.STAYS
                                ? new Schema.Field(field, field.schema())
                                : changed(field, change));
                moves.add(new Move(field.pos(), change));
            });
        }
        Schema edited = copyOf(schema, fields, uses, place);
        return new Change(edited, value -> {
            GenericData.Record copy = new GenericData.Record(edited);
            for (int i = 0; i < moves.size(); i++) {
                Move move = moves.get(i);
                copy.put(i, move.change().function().apply(((IndexedRecord) requireNonNull(value)).get(move.from())));
            }
            return copy;
        });
    }

    /** A field whose values are changed. Its defaults are changed with them, so that an unset value can still be told. */
    private static Schema.Field changed(Schema.Field field, Change change) {
        Schema type = change.schema();
        boolean isOptional = type.isUnion() && type.getTypes().get(0).getType() == Schema.Type.NULL;
        Schema.Field copy;
        if (type.equals(field.schema())) {
            copy = FieldDefaults.withoutFormer(field);
        } else {
            copy = new Schema.Field(field.name(), type, field.doc(), isOptional ? JsonProperties.NULL_VALUE : null);
            Stream.of(SchemaProperties.JSON_NAME, SchemaProperties.JSON_OTHERS, SchemaProperties.NANOS_OF)
                    .filter(mark -> field.getProp(mark) != null)
                    .forEach(mark -> copy.addProp(mark, field.getProp(mark)));
        }
        List<Object> unset = new ArrayList<>();
        for (Object value : FieldDefaults.values(field)) {
            try {
                Optional.ofNullable(change.function().apply(value))
                        .filter(changed -> !changed.toString().isEmpty())
                        .ifPresent(unset::add);
            } catch (IllegalArgumentException e) {
                // A record that holds this default is quarantined for the same reason.
            }
        }
        FieldDefaults.add(copy, unset);
        return copy;
    }

    /** The last digits of a timestamp share its fate. */
    private static @Nullable FieldPath stepOf(Schema record, Schema.Field field, FieldPath parent) {
        String timestamp = field.getProp(SchemaProperties.NANOS_OF);
        return FieldPath.both(parent.child(record, field), timestamp == null ? null : parent.child(timestamp));
    }

    /** A map's keys count as its fields. Its values share one type, which an edit of some must leave as it is. */
    private Change enterMap(Schema schema, FieldPath step, String place) {
        Schema values = schema.getValueType();
        return new Change(schema, map -> {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            ((Map<?, ?>) requireNonNull(map))
                    .forEach((key, value) -> changeOf(values, step.child(key.toString()), place)
                            .ifPresent(change -> {
                                Object edited = change.function().apply(value);
                                if (!change.schema().equals(values)
                                        && !GenericData.get().validate(values, edited)) {
                                    throw new IllegalArgumentException(
                                            "the edit would change the type of one value of an Avro map; name the whole map");
                                }
                                copy.put(key, edited);
                            }));
            return copy;
        });
    }
}
