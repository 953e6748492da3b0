package io.camus.etl.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.linkedin.camus.schemaregistry.SchemaNotFoundException;
import com.linkedin.camus.schemaregistry.SchemaRegistryException;
import com.sun.net.httpserver.HttpServer;
import io.camus.etl.settings.RegistryAddress;
import io.camus.etl.settings.RegistryLogin;
import io.camus.testkit.EmbeddedRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistryClientTest {
    private static final Schema USER =
            SchemaBuilder.record("User").fields().requiredInt("id").endRecord();

    private final EmbeddedRegistry registry = EmbeddedRegistry.start();
    private final int id = registry.register("users-value", USER);

    @AfterEach
    void stop() {
        registry.close();
    }

    private static RegistryClient client(String urls) {
        return new RegistryClient(RegistryAddress.parseAll(urls), RegistryLogin.NONE, Duration.ofSeconds(10));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            500 | {"error_code":40403} | HTTP 500
            401 | {"error_code":401} | login was refused
            403 | '' | login was refused
            404 | <html>Not here</html> | HTTP 404
            404 | {"error_code":40401} | error 40401
            302 | '' | redirect
            200 | <html>Sign in</html> | holds no schema
            200 | '' | holds no schema
            200 | {"schema":"{"} | be read as Avro
            """)
    void anyOtherAnswerThanUnknownSchemaIsAnOutage(int status, String body, String reason) {
        registry.failWith(status, body);

        assertThatThrownBy(() -> client(registry.url().replace("//", "//etl:hunter2@"))
                        .fetch(id)
                        .parseAvro())
                .isInstanceOf(SchemaRegistryException.class)
                .hasMessageContainingAll(registry.url(), reason)
                .hasMessageNotContaining("hunter2");
        assertThat(registry.requests()).isBetween(1, 3);
    }

    @Test
    void givesUpOnARegistryThatHangs() {
        registry.hang();
        RegistryClient client = new RegistryClient(
                RegistryAddress.parseAll(registry.url()), RegistryLogin.NONE, Duration.ofMillis(300));

        assertThatThrownBy(() -> client.fetch(id).parseAvro())
                .isInstanceOf(SchemaRegistryException.class)
                .hasMessageContaining("timed out");
    }

    @Test
    void movesToTheNextServerAndStaysThere() {
        try (EmbeddedRegistry broken = EmbeddedRegistry.start()) {
            broken.failWith(503, "");
            RegistryClient client = client(broken.url() + ", " + registry.url() + "/");

            assertThat(List.of(client.fetch(id).parseAvro(), client.fetch(id).parseAvro()))
                    .containsOnly(USER);
            assertThat(broken.requests()).isEqualTo(1);
        }
    }

    @Test
    void a404ForAGuidIsAnOutageUnlessARegistryGaveIt() {
        assertThatThrownBy(() -> client(registry.url()).fetch(EmbeddedRegistry.guid(9)))
                .isInstanceOf(SchemaNotFoundException.class);

        registry.failWith(404, "<html>Not here</html>");

        assertThatThrownBy(() -> client(registry.url()).fetch(EmbeddedRegistry.guid(id)))
                .isInstanceOf(SchemaRegistryException.class);
    }

    @Test
    void logsInAndFollowsReferences() throws IOException {
        String order = "{\"type\":\"record\",\"name\":\"Order\",\"fields\":[{\"name\":\"by\",\"type\":\"User\"}]}";
        Map<String, Object> replies = Map.of(
                "/api/schemas/ids/7",
                Map.of("schema", order, "references", List.of(Map.of("subject", "a b/c", "version", 2))),
                "/api/subjects/a%20b%2Fc/versions/2?deleted=true",
                Map.of("schema", USER.toString()));
        String login = "Basic " + Base64.getEncoder().encodeToString("etl:p@ss+/".getBytes(UTF_8));
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(
                        login.equals(exchange.getRequestHeaders().getFirst("Authorization")) ? 200 : 401, 0);
                new ObjectMapper()
                        .writeValue(
                                exchange.getResponseBody(),
                                replies.get(exchange.getRequestURI().toString()));
            }
        });
        server.start();
        try {
            Schema schema = client("http://etl:p@ss+%2F@127.0.0.1:"
                            + server.getAddress().getPort() + "/api")
                    .fetch(7)
                    .parseAvro();

            assertThat(schema.getField("by").schema()).isEqualTo(USER);
        } finally {
            server.stop(0);
        }
    }
}
