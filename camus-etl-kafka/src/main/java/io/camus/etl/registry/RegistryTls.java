package io.camus.etl.registry;

import io.camus.core.CamusException;
import io.camus.core.Causes;
import io.camus.etl.settings.RegistryLogin;
import java.util.Optional;
import javax.net.ssl.SSLSocketFactory;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;

/** Reads the registry's trust and key stores with Kafka's code, so that the same files serve both. */
public final class RegistryTls {
    private RegistryTls() {}

    /** Nothing, if the JVM's own trust is to be used. */
    public static Optional<SSLSocketFactory> sockets(RegistryLogin login) {
        if (login.tls().isEmpty()) {
            return Optional.empty();
        }
        try (DefaultSslEngineFactory factory = new DefaultSslEngineFactory()) {
            factory.configure(new ConfigDef().withClientSslSupport().parse(login.tls()));
            return Optional.of(factory.sslContext().getSocketFactory());
        } catch (KafkaException e) {
            throw CamusException.usage(RegistryLogin.TLS_PREFIX + "ssl.* can't be used: " + Causes.describe(e));
        }
    }
}
