package io.camus.etl.faults;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Forwards a loopback port to another. While stalled, it accepts connections and passes nothing on. */
final class StallingProxy implements Closeable {
    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile boolean stalled;

    StallingProxy() throws IOException {}

    String address() {
        return "127.0.0.1:" + server.getLocalPort();
    }

    void forwardTo(String address) {
        int port = Integer.parseInt(address.substring(address.indexOf(':') + 1));
        threads.execute(() -> {
            while (!server.isClosed()) {
                try {
                    Socket client = server.accept();
                    threads.execute(() -> serve(client, port));
                } catch (IOException e) {
                    return;
                }
            }
        });
    }

    void stall() {
        stalled = true;
    }

    void resume() {
        stalled = false;
    }

    private void serve(Socket client, int port) {
        try (client;
                Socket target = new Socket(InetAddress.getLoopbackAddress(), port)) {
            threads.execute(() -> pump(target, client));
            pump(client, target);
        } catch (IOException e) {
            // The broker is down, which the client learns from its closed connection.
        }
    }

    private void pump(Socket from, Socket to) {
        byte[] buffer = new byte[8192];
        try (to) {
            to.setTcpNoDelay(true);
            for (int read; (read = from.getInputStream().read(buffer)) >= 0; ) {
                while (stalled) {
                    Thread.sleep(20);
                }
                to.getOutputStream().write(buffer, 0, read);
            }
        } catch (IOException | InterruptedException e) {
            // One side hung up.
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdownNow();
    }
}
