package io.camus.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Time;
import org.jspecify.annotations.Nullable;

/**
 * A Kafka node in this JVM, on loopback: a whole cluster, or a broker {@linkplain #addBroker added} to one.
 * Transactions and compaction work. Records never expire by age,
 * and topics are not created on first use.
 */
public final class EmbeddedKafka implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final String clusterId;
    private final Path directory;
    private final String brokers;
    private final Properties settings;
    private @Nullable KafkaRaftServer server;
    private @Nullable Admin admin;

    private EmbeddedKafka(String clusterId, Map<String, String> brokerOverrides) throws IOException {
        this.clusterId = clusterId;
        try (ServerSocket broker = freePort();
                ServerSocket controller = freePort()) {
            directory = Files.createTempDirectory("camus-kafka");
            brokers = HOST + ":" + broker.getLocalPort();
            settings = settings(brokers, HOST + ":" + controller.getLocalPort(), directory.resolve("logs"));
        }
        settings.putAll(brokerOverrides);
        if (!isController()) {
            settings.put("listeners", "PLAINTEXT://" + brokers);
        }
    }

    public static EmbeddedKafka start() {
        return start(Map.of());
    }

    /** Starts a new, empty cluster, and returns once it serves. */
    public static EmbeddedKafka start(Map<String, String> brokerOverrides) {
        return start(Uuid.randomUuid().toString(), brokerOverrides);
    }

    /**
     * Starts another broker in this cluster, for the caller to close before this one. It is no controller, so it can
     * stop while the cluster goes on. The first node has the id 1.
     */
    public EmbeddedKafka addBroker(int id, Map<String, String> brokerOverrides) {
        Map<String, String> own = new HashMap<>(Map.of(
                "process.roles",
                "broker",
                "node.id",
                Integer.toString(id),
                "controller.quorum.voters",
                settings.getProperty("controller.quorum.voters"),
                "controlled.shutdown.enable",
                "true"));
        own.putAll(brokerOverrides);
        return start(clusterId, own);
    }

    /**
     * Restarts the broker with one more listener, and gives its address.
     *
     * @param protocol such as {@code SASL_SSL}
     */
    public String addListener(String protocol, Map<String, String> brokerSettings) throws IOException {
        String address;
        try (ServerSocket port = freePort()) {
            address = HOST + ":" + port.getLocalPort();
        }
        for (String key : List.of("listeners", "advertised.listeners")) {
            settings.put(key, settings.getProperty(key) + "," + protocol + "://" + address);
        }
        settings.put(
                "listener.security.protocol.map",
                "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT," + protocol + ":" + protocol);
        settings.putAll(brokerSettings);
        restart();
        return address;
    }

    private boolean isController() {
        return settings.getProperty("process.roles").contains("controller");
    }

    private static EmbeddedKafka start(String clusterId, Map<String, String> brokerOverrides) {
        try {
            EmbeddedKafka kafka = new EmbeddedKafka(clusterId, brokerOverrides);
            try {
                kafka.format();
                kafka.restart();
                return kafka;
            } catch (IOException | RuntimeException e) {
                kafka.close();
                throw e;
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Could not start the embedded Kafka broker", e);
        }
    }

    /** The value for {@code kafka.brokers}. */
    public String brokers() {
        return brokers;
    }

    /** A shared client, which {@link #close()} closes. */
    public synchronized Admin admin() {
        if (admin == null) {
            admin = Admin.create(Map.of("bootstrap.servers", brokers, "retry.backoff.ms", "20"));
        }
        return admin;
    }

    public void createTopic(String name, int partitions) {
        createTopic(name, partitions, Map.of());
    }

    /** Creates a topic, and returns once every partition's leader serves. */
    public void createTopic(String name, int partitions, Map<String, String> config) {
        NewTopic topic = new NewTopic(name, partitions, (short) 1).configs(config);
        await("create topic " + name, () -> {
            admin().createTopics(List.of(topic)).all().get();
            return true;
        });
        Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
        for (int partition = 0; partition < partitions; partition++) {
            ends.put(new TopicPartition(name, partition), OffsetSpec.latest());
        }
        await(
                "find the leaders of " + name,
                () -> admin().listOffsets(ends).all().get().size() == partitions);
    }

    /** Deletes a topic, and returns once the broker no longer lists it. */
    public void deleteTopic(String name) {
        await("delete topic " + name, () -> {
            admin().deleteTopics(List.of(name)).all().get();
            return true;
        });
        await(
                "see topic " + name + " go",
                () -> !admin().listTopics().names().get().contains(name));
    }

    /** A new producer, for the caller to close. */
    public KafkaProducer<byte[], byte[]> producer() {
        return producer(Map.of());
    }

    public KafkaProducer<byte[], byte[]> producer(Map<String, ?> overrides) {
        Map<String, Object> config = new HashMap<>(Map.of("bootstrap.servers", brokers, "retry.backoff.ms", "20"));
        config.putAll(overrides);
        return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Stops the broker and keeps its data. */
    public synchronized void stop() {
        if (admin != null) {
            admin.close(Duration.ZERO);
            admin = null;
        }
        if (server != null) {
            server.shutdown();
            server.awaitShutdown();
            server = null;
        }
    }

    /** Starts the broker again on the same port and data, stopping it first if it runs. Ask for {@link #admin()} anew. */
    public synchronized void restart() {
        stop();
        server = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
        server.startup();
        // An added broker is asked nothing: it may advertise a proxy that is not yet forwarding.
        if (isController()) {
            await(
                    "reach the broker",
                    () -> !admin().describeCluster().nodes().get().isEmpty());
        }
    }

    /** Stops the broker and removes its data. */
    @Override
    public void close() {
        stop();
        FileUtils.deleteQuietly(directory.toFile());
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private static Properties settings(String broker, String controller, Path logs) {
        Properties settings = new Properties();
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", "1");
        settings.put("listeners", "PLAINTEXT://" + broker + ",CONTROLLER://" + controller);
        settings.put("advertised.listeners", "PLAINTEXT://" + broker);
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put("controller.quorum.voters", "1@" + controller);
        settings.put("log.dirs", logs.toString());
        settings.put("auto.create.topics.enable", "false");
        settings.put("log.retention.ms", "-1");
        settings.put("log.message.timestamp.after.max.ms", Long.toString(Long.MAX_VALUE));
        settings.put("log.cleaner.backoff.ms", "100");
        settings.put("log.cleaner.dedupe.buffer.size", Integer.toString(4 << 20));
        settings.put("log.index.size.max.bytes", Integer.toString(1 << 20));
        settings.put("offsets.topic.replication.factor", "1");
        settings.put("offsets.topic.num.partitions", "1");
        settings.put("transaction.state.log.replication.factor", "1");
        settings.put("transaction.state.log.min.isr", "1");
        settings.put("transaction.state.log.num.partitions", "1");
        settings.put("group.initial.rebalance.delay.ms", "0");
        // With no other broker to hand leadership to, a controlled shutdown only adds a wait.
        settings.put("controlled.shutdown.enable", "false");
        settings.put("broker.heartbeat.interval.ms", "200");
        settings.put("broker.session.timeout.ms", "9000");
        return settings;
    }

    private void format() throws IOException {
        Path file = directory.resolve("server.properties");
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, null);
        }
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        String[] args = {"format", "--cluster-id=" + clusterId, "--config", file.toString()};
        if (StorageTool.execute(args, new PrintStream(said, true, UTF_8)) != 0) {
            throw new IOException("Could not format " + directory + ": " + said.toString(UTF_8));
        }
    }

    private interface Attempt {
        boolean succeeds() throws ExecutionException, InterruptedException;
    }

    private void await(String goal, Attempt attempt) {
        String failure = "Could not " + goal + " at " + brokers;
        long start = System.nanoTime();
        Throwable last = null;
        try {
            while (System.nanoTime() - start < PATIENCE.toNanos()) {
                try {
                    if (attempt.succeeds()) {
                        return;
                    }
                } catch (ExecutionException e) {
                    last = e.getCause();
                    if (!(last instanceof RetriableException)) {
                        throw new IllegalStateException(failure, e);
                    }
                }
                Thread.sleep(20);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            last = e;
        }
        throw new IllegalStateException(failure, last);
    }
}
