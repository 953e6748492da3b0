package io.camus.etl.run.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.camus.core.CamusException;
import io.camus.etl.observe.metrics.PrometheusText;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Serves a board as {@code /metrics} and {@code /health}, on threads that no round waits for. */
final class MonitorServer implements AutoCloseable {
    private static final int MOST_REQUESTS = 32;
    private static final int REQUEST_SECONDS = 30;
    private static final String PLAIN_TEXT = "text/plain; charset=utf-8";

    private record Reply(int status, String type, String text) {}

    private final HttpServer server;
    private final RoundBoard board;
    /** It has no queue: the server closes a connection for which there is no thread. */
    private final ExecutorService threads =
            new ThreadPoolExecutor(0, MOST_REQUESTS, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), task -> {
                Thread thread = new Thread(task, "camus-monitor");
                thread.setDaemon(true);
                return thread;
            });

    private MonitorServer(HttpServer server, RoundBoard board) {
        this.server = server;
        this.board = board;
    }

    static MonitorServer start(InetSocketAddress address, RoundBoard board) {
        HttpServer server;
        try {
            server = HttpServer.create(address, 0);
        } catch (IOException e) {
            throw CamusException.usage(
                    "--listen can't open %s: %s. Nothing was loaded. Choose a free port on an address of this machine."
                            .formatted(ListenAddress.describe(address), e.getMessage()));
        }
        MonitorServer monitor = new MonitorServer(server, board);
        server.createContext("/", monitor::answer);
        server.setExecutor(monitor::executeInTime);
        server.start();
        return monitor;
    }

    String url() {
        return "http://" + ListenAddress.describe(server.getAddress());
    }

    /** The JDK's server waits for a silent client for ever. An interrupt closes that connection, and frees its thread. */
    private void executeInTime(Runnable exchange) {
        Future<?> running = threads.submit(exchange);
        CompletableFuture.delayedExecutor(REQUEST_SECONDS, TimeUnit.SECONDS, Runnable::run)
                .execute(() -> running.cancel(true));
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String method = exchange.getRequestMethod();
            Reply reply = method.equals("GET") || method.equals("HEAD")
                    ? replyTo(exchange.getRequestURI().getPath())
                    : new Reply(405, PLAIN_TEXT, "Use GET.\n");
            byte[] body = method.equals("HEAD") ? new byte[0] : reply.text().getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", reply.type());
            exchange.getResponseHeaders().set("Allow", "GET, HEAD");
            // To this server, -1 is no body, and 0 is one of unknown length.
            exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
            if (body.length > 0) {
                exchange.getResponseBody().write(body);
            }
        }
    }

    private Reply replyTo(String path) {
        return switch (path) {
            case "/metrics" -> new Reply(200, PrometheusText.CONTENT_TYPE, PrometheusText.of(board.metrics()));
            case "/health" -> {
                RoundBoard.Health health = board.health();
                yield new Reply(health.isWell() ? 200 : 503, PLAIN_TEXT, health.text());
            }
            default -> new Reply(404, PLAIN_TEXT, "Try /metrics or /health.\n");
        };
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
