package io.camus.etl.task.transform;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.Message;
import io.camus.api.Converter;
import io.camus.core.settings.SettingType;
import io.camus.formats.edit.ExtendedRecordType;
import io.camus.formats.edit.JsonFieldEditor;
import io.camus.formats.schema.SchemaCache;
import io.camus.formats.text.HeaderText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** Adds a record's Kafka coordinates, or some of its headers, as fields. */
final class FieldAdder implements Converter {
    private static final SettingType<String> PREFIX = SettingType.TEXT.map("text", text -> {
        if (!text.matches("[A-Za-z_]\\w*")) {
            throw new IllegalArgumentException("expected letters, digits and underscores, with no digit first");
        }
        return text;
    });

    private record Added(String name, Schema.Type type, Function<Message, @Nullable Object> value) {
        /** Optional, so that the files from before the converter was set up can still be read with the new schema. */
        Schema.Field field() {
            return new Schema.Field(
                    name,
                    Schema.createUnion(Schema.create(Schema.Type.NULL), Schema.create(type)),
                    null,
                    JsonProperties.NULL_VALUE);
        }
    }

    private final List<Added> added;
    private final Function<Schema, ExtendedRecordType> extensions;

    private FieldAdder(List<Added> added) {
        this.added = added;
        this.extensions = SchemaCache.remembering(schema ->
                new ExtendedRecordType(schema, added.stream().map(Added::field).toList()));
    }

    static FieldAdder ofCoordinates(StepOptions options) {
        String prefix = options.optional("prefix", PREFIX).orElse("kafka_");
        return new FieldAdder(List.of(
                new Added(prefix + "topic", Schema.Type.STRING, Message::getTopic),
                new Added(prefix + "partition", Schema.Type.INT, Message::getPartition),
                new Added(prefix + "offset", Schema.Type.LONG, Message::getOffset),
                new Added(prefix + "timestamp", Schema.Type.LONG, Message::getTimestamp)));
    }

    static FieldAdder ofHeaders(StepOptions options) {
        String prefix = options.optional("prefix", PREFIX).orElse("header_");
        List<Added> added = options.list("headers", "List the headers to add.").stream()
                .map(header -> new Added(
                        prefix + header.replaceAll("\\W", "_"),
                        Schema.Type.STRING,
                        message -> HeaderText.of(message, header)))
                .toList();
        if (added.stream().map(Added::name).distinct().count() < added.size()) {
            throw options.refusal("two of the headers would give one field name");
        }
        return new FieldAdder(added);
    }

    @Override
    public List<CamusWrapper<?>> convert(CamusWrapper<?> record, Message source) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        added.forEach(field -> values.put(field.name(), field.value().apply(source)));
        return List.of(CamusWrapper.derive(
                record,
                record.getRecord() instanceof IndexedRecord avro
                        ? extensions.apply(avro.getSchema()).apply(avro, values.values())
                        : JsonFieldEditor.extended(record.getRecord(), values)));
    }
}
