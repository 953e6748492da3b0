package io.camus.etl.run.schedule;

import io.camus.core.CamusException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value of {@code --listen}. */
final class ListenAddress {
    private static final Pattern FORM = Pattern.compile("(?:(\\[[^\\]]+]|[^:\\[\\]\\s]+):)?(\\d{1,5})");
    private static final int HIGHEST_PORT = 65_535;

    private ListenAddress() {}

    /** A port alone is on loopback. */
    static InetSocketAddress parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > HIGHEST_PORT) {
            throw CamusException.usage(
                    "--listen " + text
                            + ": expected a port up to 65535, or an address and a port, such as 9464, 0.0.0.0:9464 or [::1]:9464.");
        }
        String host = parts.group(1);
        try {
            return new InetSocketAddress(
                    host == null ? InetAddress.getLoopbackAddress() : InetAddress.getByName(host),
                    Integer.parseInt(parts.group(2)));
        } catch (UnknownHostException e) {
            throw CamusException.usage(
                    "--listen " + text + ": " + host + " is not a known address. Name one of this machine's.");
        }
    }

    /** As it is written in a URL. */
    static String describe(InetSocketAddress address) {
        String host = address.getAddress().getHostAddress();
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
    }
}
