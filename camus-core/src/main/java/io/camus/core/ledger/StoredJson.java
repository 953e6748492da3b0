package io.camus.core.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.camus.core.Causes;
import io.camus.core.storage.Storage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A stored format: gzipped JSON with a {@code version}. The gzip checksum catches damage. */
public final class StoredJson<T> {
    private static final String VERSION = "version";
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .defaultPropertyInclusion(JsonInclude.Value.ALL_ALWAYS)
            .build();

    private final Class<T> type;
    private final int version;

    /** A format for a record type in which nothing is null. */
    public StoredJson(Class<T> type, int version) {
        this.type = type;
        this.version = version;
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
            if (found != version) {
                throw new IOException(
                        "it has format version %d, and this release reads version %d; use the release that wrote it, or a later one"
                                .formatted(found, version));
            }
            return MAPPER.treeToValue(object, type);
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

    /** A stored file is damaged, or of a format version that this release does not know. */
    public static final class UnreadableException extends IOException {
        private static final long serialVersionUID = 1L;

        UnreadableException(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }
}
