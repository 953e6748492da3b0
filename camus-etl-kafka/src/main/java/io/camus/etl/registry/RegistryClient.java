package io.camus.etl.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.linkedin.camus.schemaregistry.SchemaNotFoundException;
import com.linkedin.camus.schemaregistry.SchemaRegistryException;
import io.camus.core.CamusException;
import io.camus.core.json.Json;
import io.camus.etl.settings.DecodeSettings;
import io.camus.etl.settings.RegistryAddress;
import io.camus.etl.settings.RegistryLogin;
import io.camus.formats.schema.RegisteredSchema;
import io.camus.formats.wire.SchemaIdKind;
import io.camus.formats.wire.SchemaSource;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches schemas by Confluent's REST API. It keeps none, and touches the network only when asked. Not thread-safe. */
public final class RegistryClient implements SchemaSource {
    static final Duration PATIENCE = Duration.ofSeconds(24);

    private final List<RegistryAddress> addresses;
    private final RegistryLogin login;
    private final Duration patience;
    private String subject = "";
    private @Nullable RegistryServers servers;

    public RegistryClient(List<RegistryAddress> addresses, RegistryLogin login) {
        this(addresses, login, PATIENCE);
    }

    RegistryClient(List<RegistryAddress> addresses, RegistryLogin login, Duration patience) {
        this.login = login;
        this.addresses = List.copyOf(addresses);
        this.patience = patience;
    }

    /** The client of {@code schema.registry.url}. */
    public static RegistryClient from(Properties settings) {
        return new RegistryClient(
                DecodeSettings.REGISTRY_URL
                        .from(settings)
                        .orElseThrow(() -> CamusException.usage(DecodeSettings.REGISTRY_URL.key()
                                + " is not set, and the decoder needs it. Set it, such as to http://registry:8081, or set"
                                + " camus.message.decoder.class to another decoder, such as"
                                + " com.linkedin.camus.etl.kafka.coders.JsonStringMessageDecoder.")),
                RegistryLogin.of(setting -> setting.from(settings)));
    }

    /** What gives the schemas for a kind of id. Apicurio's copy of Confluent's API may count either kind, so its own is asked. */
    public SchemaSource sourceOf(SchemaIdKind ids) {
        List<RegistryAddress> own = ids == SchemaIdKind.CONFLUENT ? List.of() : ApicurioClient.ownApiOf(addresses);
        return own.isEmpty() ? this : new ApicurioClient(own, login, ids);
    }

    /** Has ids looked up in the context of a subject: each of a registry's contexts counts its ids from 1. */
    public RegistryClient inContextOf(String topicsSubject) {
        subject = topicsSubject;
        return this;
    }

    /**
     * Fetches a schema with all that it refers to, within 25 seconds.
     *
     * @throws SchemaNotFoundException if the registry says that it has no such id
     * @throws SchemaRegistryException in every other case, none of which says anything about a record
     */
    @Override
    public RegisteredSchema fetch(int id) {
        long deadline = deadline();
        String path = "/schemas/ids/" + id;
        Optional<JsonNode> inContext =
                subject.isEmpty() ? Optional.empty() : servers().fetchIfServed(path + subjectQuery(), deadline);
        // Some registries know an id only under its own subject, which need not be the topic's. A context that was
        // named is not left.
        JsonNode reply = inContext
                .or(() -> servers().fetch(contextOf(subject).isEmpty() ? path : path + subjectQuery(), deadline))
                .orElseThrow(() -> new SchemaNotFoundException("the schema registry has no schema with id " + id));
        boolean needsContext =
                inContext.isPresent() && !reply.path("references").isEmpty() && !reply.has("subject");
        return complete("Schema " + id, reply, needsContext ? findSubject(path, deadline) : "", deadline);
    }

    private String subjectQuery() {
        return "?subject=" + encode(subject);
    }

    /** The subject under which the registry found a schema, with its context. Only newer registries give it with the schema. */
    private String findSubject(String path, long deadline) {
        return fetchList(path + "/versions" + subjectQuery() + "&deleted=true", deadline)
                .path(0)
                .path("subject")
                .asText(subject);
    }

    /** An empty list where the registry does not serve it, or not to this user. */
    private JsonNode fetchList(String path, long deadline) {
        return servers().ask(new RegistryServers.Request(path, "application/json", null), deadline, reply -> {
            if (reply.status() == HttpURLConnection.HTTP_OK) {
                return Json.PLAIN.readTree(reply.body());
            }
            if (reply.status() == HttpURLConnection.HTTP_NOT_FOUND
                    || reply.status() == HttpURLConnection.HTTP_FORBIDDEN) {
                return Json.PLAIN.createArrayNode();
            }
            throw reply.failure("");
        });
    }

    /** The start of a subject such as {@code :.shop:orders-value}; empty for the default context. */
    private static String contextOf(String qualified) {
        return qualified.startsWith(":.") ? qualified.substring(0, qualified.indexOf(':', 1) + 1) : "";
    }

    /** The same by GUID. A registry that knows nothing of GUIDs has no such schema. */
    @Override
    public RegisteredSchema fetch(UUID guid) {
        long deadline = deadline();
        Optional<JsonNode> reply = servers().fetchIfServed("/schemas/guids/" + guid, deadline);
        if (reply.isEmpty()) {
            // A proxy or a wrong URL gives a 404 too. This throws unless a registry is answering.
            servers().fetch("/schemas/ids/" + Integer.MAX_VALUE, deadline);
            throw new SchemaNotFoundException("the schema registry has no schema with GUID " + guid);
        }
        boolean needsContext =
                !reply.get().path("references").isEmpty() && !reply.get().has("subject");
        return complete("Schema " + guid, reply.get(), needsContext ? findContext(guid, deadline) : subject, deadline);
    }

    /** The context that has a schema, in the form in which it starts a subject. Of several, that of our subject goes first. */
    private String findContext(UUID guid, long deadline) {
        List<String> contexts = fetchList("/schemas/guids/" + guid + "/ids", deadline)
                .valueStream()
                .map(id -> id.path("context").asText("."))
                .map(context -> context.equals(".") ? "" : ":" + context + ":")
                .toList();
        return contexts.isEmpty() || contexts.contains(contextOf(subject)) ? contextOf(subject) : contexts.get(0);
    }

    /** The same for the newest version of a subject. A missing subject is a {@link SchemaRegistryException}. */
    public RegisteredSchema fetchLatest(String subject) {
        long deadline = deadline();
        JsonNode reply = servers()
                .fetchIfServed(versionsOf(subject) + "latest", deadline)
                .orElseThrow(() -> new SchemaRegistryException("The registry at " + addresses + " has no subject "
                        + subject + ". Register a schema under it, or set " + DecodeSettings.SUBJECT.key() + "."));
        return complete("The latest schema of subject " + subject, reply, subject, deadline);
    }

    /** Adds the references, which lie in the context of the schema's own subject unless they name another. */
    private RegisteredSchema complete(String name, JsonNode reply, String ownSubject, long deadline) {
        String origin = name + " of the registry at " + addresses;
        List<RegisteredSchema.Reference> references = new ArrayList<>();
        follow(origin, reply, ownSubject, references, new HashSet<>(), deadline);
        return new RegisteredSchema(
                origin,
                reply.path("schemaType").asText("AVRO"),
                reply.path("schema").asText(),
                references,
                isEncrypted(reply));
    }

    private static boolean isEncrypted(JsonNode reply) {
        return Stream.of("domainRules", "encodingRules")
                .flatMap(kind -> reply.path("ruleSet").path(kind).valueStream())
                .anyMatch(rule -> rule.path("type").asText().startsWith("ENCRYPT")
                        && !rule.path("disabled").asBoolean());
    }

    private void follow(
            String origin,
            JsonNode reply,
            String ownSubject,
            List<RegisteredSchema.Reference> found,
            Set<String> seen,
            long deadline) {
        String context = contextOf(reply.path("subject").asText(ownSubject));
        for (JsonNode reference : reply.path("references")) {
            String name = reference.path("name").asText();
            String given = reference.path("subject").asText();
            String qualified = contextOf(given).isEmpty() ? context + given : given;
            String path = versionsOf(qualified) + reference.path("version").asInt() + "?deleted=true";
            if (seen.add(path + " " + name)) {
                JsonNode target = servers()
                        .fetch(path, deadline)
                        .orElseThrow(() -> new SchemaRegistryException(origin + " refers to " + path
                                + ", which is missing. Check that schema in the registry."));
                follow(origin, target, qualified, found, seen, deadline);
                found.add(new RegisteredSchema.Reference(
                        name, target.path("schema").asText()));
            }
        }
    }

    private static String versionsOf(String subject) {
        return "/subjects/" + encode(subject) + "/versions/";
    }

    static String encode(String subject) {
        return URLEncoder.encode(subject, UTF_8).replace("+", "%20");
    }

    private long deadline() {
        return System.nanoTime() + patience.toNanos();
    }

    private RegistryServers servers() {
        if (servers == null) {
            servers = new RegistryServers(addresses, login, patience, DecodeSettings.REGISTRY_URL.key());
        }
        return servers;
    }
}
