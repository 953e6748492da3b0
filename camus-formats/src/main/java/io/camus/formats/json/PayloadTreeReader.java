package io.camus.formats.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ValueNode;
import io.camus.core.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads a payload as a tree with exact numbers. Not thread-safe. */
final class PayloadTreeReader {
    private final ObjectMapper json = Json.oneValue(Json.forPayloads().nodeFactory(new SignKeepingNodes()));
    private @Nullable JsonParser current;

    /** A {@link BigDecimal} has no negative zero, so only the parser still knows of the sign. */
    private final class SignKeepingNodes extends JsonNodeFactory {
        private static final long serialVersionUID = 1L;

        @Override
        public ValueNode numberNode(BigDecimal number) {
            try {
                return number.signum() == 0
                                && current != null
                                && current.getText().startsWith("-")
                        ? numberNode(-0.0)
                        : super.numberNode(number);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** The value that runs from {@code start} to the end of the payload; null if there is none. */
    @Nullable
    JsonNode read(byte[] payload, int start) throws IOException {
        try (JsonParser parser = json.createParser(payload, start, payload.length - start)) {
            current = parser;
            return json.readTree(parser);
        } finally {
            current = null;
        }
    }
}
