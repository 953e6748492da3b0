package io.camus.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmbeddedRegistryTest {
    private static final Schema VIEW =
            SchemaBuilder.record("View").fields().requiredInt("n").endRecord();

    private final EmbeddedRegistry registry = EmbeddedRegistry.start();

    @AfterEach
    void stop() {
        registry.close();
    }

    @Test
    void framesARecordWithTheIdThatServesItsSchema() throws Exception {
        registry.register("other", Schema.create(Schema.Type.STRING));

        assertThat(registry.encode(
                        "views", new GenericRecordBuilder(VIEW).set("n", 3).build()))
                .containsExactly(0, 0, 0, 0, 2, 6);
        assertThat(get("/schemas/ids/2").body()).contains("View");
        assertThat(get("/subjects/views-value/versions/latest").body()).contains("\"id\":2", "\"version\":1");
    }

    @ParameterizedTest
    @CsvSource({"/schemas/ids/9,40403", "/subjects/none/versions,40401", "/subjects/s/versions/2,40402"})
    void namesWhatIsMissingByErrorCode(String path, int code) throws Exception {
        registry.register("s", VIEW);

        assertThat(get(path).statusCode()).isEqualTo(404);
        assertThat(get(path).body()).contains("\"error_code\":" + code);
    }

    @Test
    void failsAndHangsUntilItRecovers() throws Exception {
        registry.failWith(503, "down");
        assertThat(get("/subjects").statusCode()).isEqualTo(503);

        registry.hang();
        assertThatThrownBy(() -> get("/subjects", Duration.ofMillis(200))).isInstanceOf(HttpTimeoutException.class);

        registry.recover();
        assertThat(get("/subjects").body()).isEqualTo("[]");
    }

    private HttpResponse<String> get(String path) throws Exception {
        return get(path, Duration.ofMinutes(1));
    }

    private HttpResponse<String> get(String path, Duration timeout) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(registry.url() + path))
                .timeout(timeout)
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    }
}
