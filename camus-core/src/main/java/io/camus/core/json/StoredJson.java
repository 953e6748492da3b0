package io.camus.core.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.camus.core.Causes;
import io.camus.core.storage.Storage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A stored format: gzipped JSON with a {@code version}. The gzip checksum catches damage. A file of an earlier version is
 * upgraded as it is read, and is never rewritten.
 */
public final class StoredJson<T> {
    private static final String VERSION = "version";
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
            // No value is converted from another type: 1.5 and "" are not offsets.
            .withCoercionConfigDefaults(config -> Arrays.stream(CoercionInputShape.values())
                    .forEach(shape -> config.setCoercion(shape, CoercionAction.Fail)))
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .addModule(new SimpleModule().addKeyDeserializer(Integer.class, new PlainIntegerKey()))
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .defaultPropertyInclusion(JsonInclude.Value.ALL_ALWAYS)
            .build();

    /** Turns the JSON of one version into that of the next. What it leaves wrong or missing makes the file unreadable. */
    public interface Upgrade {
        void apply(ObjectNode json);
    }

    private final Class<T> type;
    private final List<Upgrade> upgrades;
    private final int version;

    /** A format for a record type in which nothing is null. It is of version 1, and each upgrade leads to the next. */
    public StoredJson(Class<T> type, Upgrade... upgrades) {
        this.type = type;
        this.upgrades = List.of(upgrades);
        this.version = upgrades.length + 1;
    }

    /** For an upgrade: the objects among the items of a list, or among the values of a map. */
    public static Stream<ObjectNode> objectsIn(JsonNode container) {
        return container.valueStream().filter(JsonNode::isObject).map(ObjectNode.class::cast);
    }

    /** For an upgrade: a value as it is stored. */
    public static JsonNode treeOf(Object value) {
        return MAPPER.valueToTree(value);
    }

    public byte[] encode(T value) throws IOException {
        ObjectNode tree = MAPPER.createObjectNode().put(VERSION, version);
        tree.setAll(MAPPER.<ObjectNode>valueToTree(value));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(MAPPER.writeValueAsBytes(tree));
        }
        return bytes.toByteArray();
    }

    /** Reads bytes that came from {@code file}. */
    public T decode(byte[] bytes, Path file) throws UnreadableException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
            JsonNode tree = MAPPER.readTree(in.readAllBytes());
            if (!(tree instanceof ObjectNode object) || !tree.path(VERSION).isInt()) {
                throw new IOException("it has no version");
            }
            int found = object.remove(VERSION).intValue();
            if (found < 1 || found > version) {
                String problem =
                        "%s can't be read: it has format version %d, and this release reads versions up to %d; use the release that wrote it, or a later one"
                                .formatted(file, found, version);
                throw found > version ? new LaterVersionException(problem) : new UnreadableException(problem, null);
            }
            upgrades.subList(found - 1, upgrades.size()).forEach(upgrade -> upgrade.apply(object));
            return MAPPER.treeToValue(object, type);
        } catch (UnreadableException e) {
            throw e;
        } catch (IOException | IllegalArgumentException e) {
            throw new UnreadableException(file + " can't be read: " + Causes.describe(e), e);
        }
    }

    public T read(Storage storage, Path file) throws IOException {
        return decode(storage.read(file), file);
    }

    /** Writes a file whose name no one else can have chosen. */
    public void create(Storage storage, Path file, T value) throws IOException {
        if (!storage.createIfAbsent(file, encode(value))) {
            throw new IOException(file + " already exists");
        }
    }

    /** Refuses a key such as "00", which would silently replace the entry of "0". */
    private static final class PlainIntegerKey extends KeyDeserializer {
        @Override
        public Object deserializeKey(String key, DeserializationContext context) throws IOException {
            Integer number = Integer.valueOf(key);
            if (!number.toString().equals(key)) {
                throw context.weirdKeyException(Integer.class, key, "not a plain number");
            }
            return number;
        }
    }

    /** A stored file is damaged, or of a format version that this release does not know. */
    public static class UnreadableException extends IOException {
        private static final long serialVersionUID = 1L;

        UnreadableException(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }

    /** A stored file is not damaged, but a later release wrote it. */
    public static final class LaterVersionException extends UnreadableException {
        private static final long serialVersionUID = 1L;

        LaterVersionException(String message) {
            super(message, null);
        }
    }
}
