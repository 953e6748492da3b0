package io.camus.etl.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.linkedin.camus.coders.MessageDecoderException;
import com.linkedin.camus.schemaregistry.SchemaNotFoundException;
import com.linkedin.camus.schemaregistry.SchemaRegistryException;
import io.camus.core.Causes;
import io.camus.etl.settings.DecodeSettings;
import io.camus.etl.settings.RegistryAddress;
import io.camus.etl.settings.RegistryLogin;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Fetches Avro schemas by id. It keeps none, and touches the network only when asked. Not thread-safe. */
public final class RegistryClient {
    static final Duration PATIENCE = Duration.ofSeconds(24);

    private final List<RegistryAddress> addresses;
    private final RegistryLogin login;
    private final Duration patience;
    private @Nullable RegistryServers servers;

    public RegistryClient(List<RegistryAddress> addresses, RegistryLogin login) {
        this(addresses, login, PATIENCE);
    }

    RegistryClient(List<RegistryAddress> addresses, RegistryLogin login, Duration patience) {
        this.login = login;
        this.addresses = List.copyOf(addresses);
        this.patience = patience;
    }

    /**
     * Fetches a schema with all that it refers to, within 25 seconds.
     *
     * @throws SchemaNotFoundException if the registry says that it has no such id
     * @throws MessageDecoderException if the id belongs to a schema that is not Avro
     * @throws SchemaRegistryException in every other case, none of which says anything about a record
     */
    public Schema fetch(int id) {
        long deadline = System.nanoTime() + patience.toNanos();
        JsonNode reply = servers()
                .fetch("/schemas/ids/" + id, deadline)
                .orElseThrow(() -> new SchemaNotFoundException("the schema registry has no schema with id " + id));
        String type = reply.path("schemaType").asText("AVRO");
        if (type.equals("PROTOBUF") || type.equals("JSON")) {
            throw new MessageDecoderException("not Avro: schema " + id + " is a " + type + " schema");
        }
        // The registry has accepted the schema, perhaps under the laxer rules of an older Avro.
        Schema.Parser parser = new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
        return parse(id, reply, parser, new HashSet<>(), deadline);
    }

    private Schema parse(int id, JsonNode reply, Schema.Parser parser, Set<String> seen, long deadline) {
        for (JsonNode reference : reply.path("references")) {
            String subject =
                    URLEncoder.encode(reference.path("subject").asText(), UTF_8).replace("+", "%20");
            String path = "/subjects/" + subject + "/versions/"
                    + reference.path("version").asInt() + "?deleted=true";
            if (seen.add(path)) {
                JsonNode target = servers()
                        .fetch(path, deadline)
                        .orElseThrow(() -> unusable(id, "it refers to " + path + ", which is missing"));
                parse(id, target, parser, seen, deadline);
            }
        }
        try {
            return parser.parse(reply.path("schema").asText());
        } catch (RuntimeException e) {
            throw unusable(id, Causes.describe(e));
        }
    }

    private SchemaRegistryException unusable(int id, String reason) {
        return new SchemaRegistryException("Schema " + id + " of the registry at " + addresses
                + " can't be read as Avro (" + reason + "). Check that schema in the registry.");
    }

    private RegistryServers servers() {
        if (servers == null) {
            servers = new RegistryServers(addresses, login, patience, DecodeSettings.REGISTRY_URL.key());
        }
        return servers;
    }
}
