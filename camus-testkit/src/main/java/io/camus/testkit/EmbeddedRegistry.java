package io.camus.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * A schema registry on loopback that answers the read calls of Confluent's REST API, and can be told to fail.
 *
 * <p>It serves {@code /schemas/ids/ID}, {@code /schemas/guids/GUID}, {@code /subjects}, {@code /subjects/SUBJECT/versions} and
 * {@code /subjects/SUBJECT/versions/VERSION}, where the version may be {@code latest}.
 *
 * <p>A subject such as {@code :.shop:orders-value} lies in a context, which has ids of its own. An id is looked for in the context
 * that has it under the subject in {@code ?subject=}, and otherwise in the default one.
 */
public final class EmbeddedRegistry implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern BY_ID = Pattern.compile("/schemas/ids/(\\d{1,10})(/versions)?");
    private static final Pattern VERSIONS = Pattern.compile("/subjects/([^/]+)/versions(?:/(latest|\\d{1,9}))?");

    /** A schema that another one knows by a name. */
    public record Reference(String name, String subject, int version) {}

    private record Reply(int status, String body) {}

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    // A schema's id is its index plus one, and so is a version's number.
    private final Map<String, List<Map<String, Object>>> schemasByContext = new TreeMap<>();
    private final Map<String, List<Integer>> idsBySubject = new TreeMap<>();
    private @Nullable Reply failure;
    private boolean hanging;
    private int requests;

    private EmbeddedRegistry(HttpServer server) {
        this.server = server;
    }

    public static EmbeddedRegistry start() {
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            EmbeddedRegistry registry = new EmbeddedRegistry(server);
            server.createContext("/", registry::handle);
            server.setExecutor(registry.threads);
            server.start();
            return registry;
        } catch (IOException e) {
            throw new UncheckedIOException("Could not start the embedded schema registry", e);
        }
    }

    /** The value for {@code schema.registry.url}. */
    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Adds the schema to the subject unless it is there, and returns its id. */
    public int register(String subject, Schema schema) {
        return register(subject, Map.of("schema", schema.toString()));
    }

    /** The same for a schema of the type {@code AVRO}, {@code PROTOBUF} or {@code JSON}, which is not checked. */
    public int register(String subject, String type, String text, Reference... references) {
        return register(subject, Map.of("schema", text, "schemaType", type, "references", List.of(references)));
    }

    /** The same for an Avro schema with a rule, such as {@code ENCRYPT}, that its serializers apply. */
    public int registerWithRule(String subject, Schema schema, String ruleType) {
        return register(
                subject,
                Map.of(
                        "schema",
                        schema.toString(),
                        "ruleSet",
                        Map.of("domainRules", List.of(Map.of("kind", "TRANSFORM", "type", ruleType)))));
    }

    /** The GUID of the schema that has an id in the default context. */
    public static UUID guid(int id) {
        return guid("", id);
    }

    /** The same in a context, such as {@code :.shop:}. */
    public static UUID guid(String context, int id) {
        return UUID.nameUUIDFromBytes((context + id).getBytes(UTF_8));
    }

    private static String contextOf(String subject) {
        return subject.startsWith(":.") ? subject.substring(0, subject.indexOf(':', 1) + 1) : "";
    }

    private List<Map<String, Object>> schemasBeside(String subject) {
        return schemasByContext.computeIfAbsent(contextOf(subject), unused -> new ArrayList<>());
    }

    private synchronized int register(String subject, Map<String, Object> schema) {
        List<Map<String, Object>> schemas = schemasBeside(subject);
        if (!schemas.contains(schema)) {
            schemas.add(schema);
        }
        int id = schemas.indexOf(schema) + 1;
        List<Integer> versions = idsBySubject.computeIfAbsent(subject, unused -> new ArrayList<>());
        if (!versions.contains(id)) {
            versions.add(id);
        }
        return id;
    }

    /** Registers the record's schema under {@code TOPIC-value}, and gives the record in Confluent's framing. */
    public byte[] encode(String topic, GenericRecord record) {
        int id = register(topic + "-value", record.getSchema());
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(ByteBuffer.allocate(5).put((byte) 0).putInt(id).array());
        try {
            new GenericDatumWriter<GenericRecord>(record.getSchema())
                    .write(record, EncoderFactory.get().directBinaryEncoder(out, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    /** Gives this answer to every request, until {@link #recover()}. */
    public synchronized void failWith(int status, String body) {
        recover();
        failure = new Reply(status, body);
    }

    /** Accepts requests and leaves them unanswered, until {@link #recover()}. */
    public synchronized void hang() {
        hanging = true;
    }

    /** Ends any fault. Requests that hang get their answer. */
    public synchronized void recover() {
        failure = null;
        hanging = false;
        notifyAll();
    }

    /** How many requests have arrived, answered or not. */
    public synchronized int requests() {
        return requests;
    }

    @Override
    public void close() {
        recover();
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply = reply(exchange.getRequestMethod(), exchange.getRequestURI());
            byte[] body = reply.body().getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/vnd.schemaregistry.v1+json");
            exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized Reply reply(String method, URI uri) throws InterruptedException {
        String path = uri.getPath();
        requests++;
        while (hanging) {
            wait();
        }
        if (failure != null) {
            return failure;
        }
        if (!method.equals("GET")) {
            return error(405, 405, "Only GET is served");
        }
        if (path.equals("/subjects")) {
            return json(200, idsBySubject.keySet());
        }
        Matcher byId = BY_ID.matcher(path);
        if (byId.matches()) {
            String query = Objects.requireNonNullElse(uri.getQuery(), "");
            return byId(
                    Long.parseLong(byId.group(1)),
                    query.startsWith("subject=")
                            ? query.replaceFirst("&deleted=true$", "").substring("subject=".length())
                            : "",
                    byId.group(2));
        }
        if (path.startsWith("/schemas/guids/")) {
            return byGuid(path);
        }
        Matcher versions = VERSIONS.matcher(path);
        return versions.matches() ? versions(versions.group(1), versions.group(2)) : error(404, 404, "No such path");
    }

    private Reply byGuid(String path) {
        for (Map.Entry<String, List<Map<String, Object>>> context : schemasByContext.entrySet()) {
            for (int id = 1; id <= context.getValue().size(); id++) {
                if (path.endsWith("/" + guid(context.getKey(), id))) {
                    return json(200, context.getValue().get(id - 1));
                } else if (path.endsWith("/" + guid(context.getKey(), id) + "/ids")) {
                    return json(
                            200,
                            List.of(Map.of(
                                    "context",
                                    context.getKey().isEmpty()
                                            ? "."
                                            : context.getKey().replace(":", ""),
                                    "id",
                                    id)));
                }
            }
        }
        return error(404, 40403, "Schema not found");
    }

    private Reply byId(long id, String asked, @Nullable String versions) {
        String subject = idsBySubject.keySet().stream()
                .filter(known -> (known.equals(asked) || known.equals(contextOf(known) + asked))
                        && requireNonNull(idsBySubject.get(known)).contains((int) id))
                .min(Comparator.comparingInt(String::length))
                .orElse(asked);
        List<Map<String, Object>> schemas = schemasBeside(subject);
        if (id < 1 || id > schemas.size()) {
            return error(404, 40403, "Schema " + id + " not found");
        }
        return json(200, versions == null ? schemas.get((int) id - 1) : List.of(Map.of("subject", subject)));
    }

    private Reply versions(String subject, @Nullable String wanted) {
        List<Integer> ids = idsBySubject.get(subject);
        if (ids == null) {
            return error(404, 40401, "Subject " + subject + " not found");
        }
        if (wanted == null) {
            return json(200, IntStream.rangeClosed(1, ids.size()).toArray());
        }
        int version = wanted.equals("latest") ? ids.size() : Integer.parseInt(wanted);
        if (version < 1 || version > ids.size()) {
            return error(404, 40402, "Version " + version + " not found");
        }
        int id = ids.get(version - 1);
        Map<String, Object> reply = new TreeMap<>(schemasBeside(subject).get(id - 1));
        reply.putAll(Map.of("subject", subject, "version", version, "id", id));
        return json(200, reply);
    }

    private static Reply error(int status, int code, String message) {
        return json(status, Map.of("error_code", code, "message", message));
    }

    private static Reply json(int status, Object body) {
        return new Reply(status, JSON.valueToTree(body).toString());
    }
}
