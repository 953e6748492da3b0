package io.camus.etl.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.linkedin.camus.schemaregistry.SchemaRegistryException;
import com.sun.net.httpserver.HttpServer;
import io.camus.etl.settings.RegistryAddress;
import io.camus.etl.settings.RegistryLogin;
import io.camus.testkit.TokenServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A registry that wants OAuth tokens, or asks its clients to slow down. */
class RegistryAccessTest {
    private record Refusal(int status, String retryAfter) {}

    private final TokenServer tokens = new TokenServer();
    private final Properties settings = new Properties();
    private final Queue<Refusal> refusals = new ConcurrentLinkedQueue<>();
    private final List<String> logins = new CopyOnWriteArrayList<>();
    private HttpServer registry;

    @BeforeEach
    void start() throws IOException {
        registry = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        registry.createContext("/", exchange -> {
            try (exchange) {
                logins.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
                Refusal refusal = Optional.ofNullable(refusals.poll()).orElse(new Refusal(200, ""));
                if (!refusal.retryAfter().isEmpty()) {
                    exchange.getResponseHeaders().add("Retry-After", refusal.retryAfter());
                }
                byte[] body = "{\"schema\":\"1\"}".getBytes(UTF_8);
                exchange.sendResponseHeaders(refusal.status(), body.length);
                exchange.getResponseBody().write(body);
            }
        });
        registry.start();
    }

    @AfterEach
    void stop() {
        registry.stop(0);
        tokens.close();
    }

    private RegistryLogin login() {
        return RegistryLogin.of(setting -> setting.from(settings));
    }

    private void fetch() {
        var addresses = RegistryAddress.parseAll(
                "http://127.0.0.1:" + registry.getAddress().getPort());
        assertThat(new RegistryServers(addresses, login(), Duration.ofSeconds(3), "key")
                        .fetch(
                                "/schemas/ids/1",
                                System.nanoTime() + Duration.ofSeconds(30).toNanos()))
                .isPresent();
    }

    private void useOAuth() {
        settings.setProperty("bearer.auth.credentials.source", "OAUTHBEARER");
        settings.setProperty("bearer.auth.issuer.endpoint.url", tokens.url());
        settings.setProperty("bearer.auth.client.id", TokenServer.CLIENT);
        settings.setProperty("bearer.auth.client.secret", TokenServer.SECRET);
        settings.setProperty("bearer.auth.scope", "read schemas");
    }

    @Test
    void clientsShareATokenUntilItIsRefused() {
        useOAuth();
        fetch();
        refusals.add(new Refusal(401, ""));
        fetch();

        List<String> issued =
                tokens.issued().stream().map(token -> "Bearer " + token).toList();
        assertThat(logins).containsExactly(issued.get(0), issued.get(0), issued.get(1));
        assertThat(tokens.forms()).hasSize(2).containsOnly("grant_type=client_credentials&scope=read+schemas");
    }

    @Test
    void aTokenIsRenewedBeforeItExpires() throws Exception {
        useOAuth();
        AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
        AccessTokens source = new AccessTokens(login().oauth().orElseThrow(), now::get);
        String first = source.current(Optional.empty(), Duration.ofSeconds(30));

        now.set(Instant.ofEpochSecond(TokenServer.LIFE_SECONDS - 301));
        assertThat(source.current(Optional.empty(), Duration.ofSeconds(30))).isEqualTo(first);
        now.set(Instant.ofEpochSecond(TokenServer.LIFE_SECONDS - 299));
        assertThat(source.current(Optional.empty(), Duration.ofSeconds(30))).isNotEqualTo(first);
    }

    @Test
    void theLoginCanBeInheritedFromKafkas() {
        settings.setProperty("bearer.auth.credentials.source", "SASL_OAUTHBEARER_INHERIT");
        settings.setProperty("kafka.properties.sasl.oauthbearer.token.endpoint.url", tokens.url());
        settings.setProperty(
                "kafka.properties.sasl.jaas.config",
                "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required clientId=\"etl\" clientSecret=\""
                        + TokenServer.SECRET + "\";");

        fetch();

        assertThat(logins).containsExactly("Bearer " + tokens.issued().get(0));
    }

    @Test
    void aWrongSecretIsAnOutageThatNamesTheTokenServer() {
        useOAuth();
        settings.setProperty("bearer.auth.client.secret", "hunter2-wrong");

        assertThatThrownBy(this::fetch)
                .isInstanceOf(SchemaRegistryException.class)
                .hasMessageContainingAll(tokens.url(), "invalid_client")
                .hasMessageNotContaining("hunter2");
        assertThat(logins).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "bearer.auth.client.id, '', is not set",
        "bearer.auth.token, hunter2, are both set",
        "bearer.auth.issuer.endpoint.url, http://etl:hunter2@127.0.0.1/token, no login in it"
    })
    void aBrokenLoginIsABadSetting(String key, String value, String message) {
        useOAuth();
        settings.setProperty(key, value);

        assertThatThrownBy(this::login).hasMessageContainingAll(key, message).hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource({"429, 0", "429, ''", "429, soon", "503, 'Thu, 01 Jan 2015 00:00:00 GMT'"})
    void beingSlowedDownUsesUpNoTry(int status, String retryAfter) {
        refusals.addAll(Collections.nCopies(4, new Refusal(status, retryAfter)));

        fetch();

        assertThat(logins).hasSize(5);
    }

    @Test
    void theWaitThatIsAskedForIsKept() {
        refusals.add(new Refusal(429, "1"));
        long began = System.nanoTime();

        fetch();

        assertThat(Duration.ofNanos(System.nanoTime() - began)).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"3600", "99999999999999999999", "Fri, 01 Jan 2500 00:00:00 GMT"})
    void aWaitBeyondItsPatienceIsNotBegun(String retryAfter) {
        refusals.add(new Refusal(429, retryAfter));

        assertThatThrownBy(this::fetch).hasMessageContaining("HTTP 429, and asks for a wait of");
        assertThat(logins).hasSize(1);
    }

    @Test
    void anotherServerIsAskedWhileOneIsWaitedFor() {
        RetrySchedule schedule = new RetrySchedule(2, Duration.ofSeconds(24), 0, 24_000_000_000L);

        schedule.throttled(0, Optional.of(Duration.ofSeconds(5)), 0);
        assertThat(schedule.next(0)).hasValue(1);
        schedule.throttled(1, Optional.of(Duration.ofSeconds(9)), 0);
        assertThat(schedule.next(1)).hasValue(0);
        assertThat(schedule.due(0)).isEqualTo(5_000_000_000L);
    }
}
