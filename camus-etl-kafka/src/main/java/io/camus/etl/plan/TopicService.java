package io.camus.etl.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.camus.core.CamusException;
import io.camus.etl.settings.KafkaSettings;
import io.camus.etl.settings.TopicSettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.Base64;
import java.util.SortedSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;

/** Asks an HTTP service for the topics. Its URL is a secret, so no failure quotes it, or has a cause that might. */
final class TopicService {
    private static final int LONGEST_REPLY = 16 << 20;

    private record Reply(int status, ByteArrayOutputStream body) {}

    private TopicService() {}

    static SortedSet<String> fetch(URI url, Configuration conf, BooleanSupplier cancelled) {
        try {
            Reply reply = await(url, KafkaSettings.TIMEOUT.from(conf), cancelled);
            if (reply.status() != HttpURLConnection.HTTP_OK) {
                throw new IOException("it answered HTTP " + reply.status()
                        + (reply.status() / 100 == 3 ? ", and redirects are not followed" : ""));
            }
            if (reply.body().size() > LONGEST_REPLY) {
                throw new IOException("its reply is larger than 16 MiB");
            }
            return TopicList.parse(reply.body().toByteArray(), TopicSettings.LIST_PATH.from(conf));
        } catch (IOException e) {
            throw CamusException.failed(
                    "The service at %s gave no list of topics: %s. Nothing was loaded. Check the service and the URL, and run again."
                            .formatted(TopicSettings.LIST_URL.key(), e.getMessage()));
        }
    }

    /** On a thread of its own, since a socket's time limit does not end a reply that trickles in. */
    private static Reply await(URI url, Duration timeout, BooleanSupplier cancelled) throws IOException {
        FutureTask<Reply> reply = new FutureTask<>(() -> get(url, (int) timeout.toMillis()));
        Thread thread = new Thread(reply, "camus-topic-list");
        thread.setDaemon(true);
        long start = System.nanoTime();
        thread.start();
        try {
            while (!cancelled.getAsBoolean()) {
                try {
                    return reply.get(50, TimeUnit.MILLISECONDS);
                } catch (ExecutionException | TimeoutException e) {
                    if (System.nanoTime() - start >= timeout.toNanos()) {
                        throw new IOException("it did not answer within %d ms (%s)"
                                .formatted(timeout.toMillis(), KafkaSettings.TIMEOUT.key()));
                    } else if (e.getCause() != null) {
                        throw new IOException(
                                "it did not answer (" + e.getCause().getClass().getSimpleName() + ")");
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            reply.cancel(true);
        }
        throw CamusException.stopped();
    }

    private static Reply get(URI url, int timeoutMillis) throws IOException {
        HttpURLConnection http = (HttpURLConnection) url.toURL().openConnection();
        try {
            http.setConnectTimeout(timeoutMillis);
            http.setReadTimeout(timeoutMillis);
            http.setInstanceFollowRedirects(false);
            http.setRequestProperty("Accept", "application/json");
            String login = http.getURL().getUserInfo();
            if (login != null) {
                byte[] plain =
                        URLDecoder.decode(login.replace("+", "%2B"), UTF_8).getBytes(UTF_8);
                http.setRequestProperty(
                        "Authorization", "Basic " + Base64.getEncoder().encodeToString(plain));
            }
            int status = http.getResponseCode();
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            if (status == HttpURLConnection.HTTP_OK) {
                try (InputStream in = http.getInputStream()) {
                    byte[] chunk = new byte[8192];
                    for (int read = 0;
                            read >= 0 && body.size() <= LONGEST_REPLY && !Thread.interrupted();
                            read = in.read(chunk)) {
                        body.write(chunk, 0, read);
                    }
                }
            }
            return new Reply(status, body);
        } finally {
            http.disconnect();
        }
    }
}
