package io.camus.etl.registry;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.linkedin.camus.schemaregistry.SchemaRegistryException;
import io.camus.core.Causes;
import io.camus.etl.settings.DecodeSettings;
import io.camus.etl.settings.RegistryAddress;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;

/** Asks the servers of one registry in turn, until one answers or time is up. Not thread-safe. */
final class RegistryServers {
    private static final int ROUNDS = 3;
    private static final int PAUSES_PER_PATIENCE = 100;
    private static final int LONGEST_REPLY = 16 << 20;
    private static final int UNKNOWN_SCHEMA = 40403;

    private final List<RegistryAddress> addresses;
    private final Duration patience;
    private final ObjectMapper json = new ObjectMapper();
    private int current;

    private record Reply(int status, JsonNode body) {}

    RegistryServers(List<RegistryAddress> addresses, Duration patience) {
        this.addresses = addresses;
        this.patience = patience;
    }

    /**
     * A reply that holds a schema, or nothing if the registry says that it has no such schema.
     *
     * @param deadline by {@link System#nanoTime()}
     */
    Optional<JsonNode> fetch(String path, long deadline) {
        Map<RegistryAddress, String> failures = new LinkedHashMap<>();
        long attemptNanos = patience.toNanos() / Math.max(ROUNDS, addresses.size());
        try {
            for (int attempt = 0; attempt < ROUNDS * addresses.size(); attempt++) {
                if (attempt > 0 && attempt % addresses.size() == 0) {
                    TimeUnit.NANOSECONDS.sleep(patience.toNanos() / PAUSES_PER_PATIENCE);
                }
                long timeoutNanos = Math.min(attemptNanos, deadline - System.nanoTime());
                RegistryAddress address = addresses.get(current);
                if (timeoutNanos <= 0) {
                    failures.putIfAbsent(address, "no time was left to ask");
                    break;
                }
                try {
                    return interpret(getWithin(address, path, timeoutNanos));
                } catch (IOException e) {
                    failures.put(address, Causes.describe(e));
                    current = (current + 1) % addresses.size();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SchemaRegistryException("Interrupted while asking the schema registry.", e);
        }
        String each = failures.entrySet().stream()
                .map(failure -> failure.getKey().url() + path + ": " + failure.getValue())
                .collect(Collectors.joining("; "));
        throw new SchemaRegistryException("The schema registry gave no schema (" + each + "). Check the registry and "
                + DecodeSettings.REGISTRY_URL.key() + ".");
    }

    private static Optional<JsonNode> interpret(Reply reply) throws IOException {
        int status = reply.status();
        int code = reply.body().path("error_code").asInt();
        if (status == HttpURLConnection.HTTP_OK && reply.body().path("schema").isTextual()) {
            return Optional.of(reply.body());
        }
        if (status == HttpURLConnection.HTTP_NOT_FOUND && code == UNKNOWN_SCHEMA) {
            return Optional.empty();
        }
        String detail = switch (status) {
            case HttpURLConnection.HTTP_UNAUTHORIZED, HttpURLConnection.HTTP_FORBIDDEN -> ", the login was refused";
            case HttpURLConnection.HTTP_OK -> ", but the reply holds no schema";
            default -> code == 0 ? "" : ", error " + code;
        };
        throw new IOException("HTTP " + status + (status / 100 == 3 ? ", a redirect, which is not followed" : detail));
    }

    /** A connection's own timeouts bound neither a name lookup nor a reply that trickles in, hence the thread. */
    private Reply getWithin(RegistryAddress address, String path, long timeoutNanos)
            throws IOException, InterruptedException {
        int timeoutMillis = (int) TimeUnit.NANOSECONDS.toMillis(timeoutNanos) + 1;
        FutureTask<Reply> request = new FutureTask<>(() -> get(address, path, timeoutMillis));
        Thread thread = new Thread(request, "schema-registry");
        thread.setDaemon(true);
        thread.start();
        try {
            return request.get(timeoutNanos, TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw new IOException("timed out after " + timeoutMillis + " ms");
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        }
    }

    private Reply get(RegistryAddress address, String path, int timeoutMillis) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(address.url() + path).toURL().openConnection();
        try {
            connection.setConnectTimeout(timeoutMillis);
            connection.setReadTimeout(timeoutMillis);
            // The credentials are for this server alone.
            connection.setInstanceFollowRedirects(false);
            connection.setRequestProperty("Accept", "application/vnd.schemaregistry.v1+json, application/json");
            if (address.authorization() != null) {
                connection.setRequestProperty("Authorization", address.authorization());
            }
            int status = connection.getResponseCode();
            try (InputStream body = status < HttpURLConnection.HTTP_BAD_REQUEST
                    ? connection.getInputStream()
                    : connection.getErrorStream()) {
                return new Reply(
                        status, body == null ? MissingNode.getInstance() : parse(body.readNBytes(LONGEST_REPLY)));
            }
        } finally {
            connection.disconnect();
        }
    }

    private JsonNode parse(byte[] body) throws IOException {
        try {
            return json.readTree(body);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }
}
