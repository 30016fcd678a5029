package dev.loadjob.loader.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;
import java.io.IOException;
import java.net.Authenticator;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY}, which Java doesn't read. */
final class Proxies extends ProxySelector {
    private static final Pattern URL = Pattern.compile(
            "(?i:http://)?(?:(?<user>[^:/]*)(?::(?<password>[^/]*))?@)?"
                    + "(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>[0-5]?\\d{1,4}|6[0-4]\\d{3}|65[0-4]\\d\\d|655[0-2]\\d|6553[0-5]))?/?");

    /** A proxy would answer for its own machine: with its own services, and its own cloud identity. */
    private static final String ALWAYS_DIRECT =
            "localhost,127.0.0.1,::1,169.254.0.0/16,fe80::/10,fd00:ec2::/32,metadata.google.internal,";

    private final Map<String, Server> byScheme;
    private final NoProxy direct;

    private record Server(
            InetSocketAddress address, @Nullable PasswordAuthentication login) {}

    private Proxies(Map<String, Server> byScheme, NoProxy direct) {
        this.byScheme = byScheme;
        this.direct = direct;
    }

    static Optional<Proxies> in(Map<String, String> environment) {
        var byScheme = new HashMap<String, Server>();
        for (String scheme : List.of("https", "http")) {
            String variable = scheme.toUpperCase(Locale.ROOT) + "_PROXY";
            String url = value(environment, variable);
            if (!url.isEmpty()) {
                byScheme.put(scheme, server(variable, url));
            }
        }
        return byScheme.isEmpty()
                ? Optional.empty()
                : Optional.of(new Proxies(byScheme, new NoProxy(ALWAYS_DIRECT + value(environment, "NO_PROXY"))));
    }

    private static String value(Map<String, String> environment, String variable) {
        String upper = environment.getOrDefault(variable, "").strip();
        return upper.isEmpty()
                ? environment
                        .getOrDefault(variable.toLowerCase(Locale.ROOT), "")
                        .strip()
                : upper;
    }

    /** The complaint never quotes the URL, which may hold a password. */
    private static Server server(String variable, String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches() || url.matches(".*%(?!\\p{XDigit}{2}).*")) {
            throw new LoadException(
                    LoadReason.InvalidSpec,
                    variable
                            + " can't be used: write it as http://HOST:PORT or http://USER:PASSWORD@HOST:PORT, with any"
                            + " % or / in the login as %25 or %2F.");
        }
        int port = Integer.parseInt(Objects.requireNonNullElse(parts.group("port"), "80"));
        String user = parts.group("user");
        String password = Objects.requireNonNullElse(parts.group("password"), "");
        return new Server(
                InetSocketAddress.createUnresolved(parts.group("host"), port),
                user == null
                        ? null
                        : new PasswordAuthentication(
                                decode(user), decode(password).toCharArray()));
    }

    private static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    /** Java asks about plain sockets too, such as the database's. Those go direct. */
    @Override
    public List<Proxy> select(URI url) {
        Server server = byScheme.get(String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT));
        return List.of(
                server == null || direct.covers(url) ? Proxy.NO_PROXY : new Proxy(Proxy.Type.HTTP, server.address()));
    }

    @Override
    public void connectFailed(URI url, SocketAddress proxy, IOException failure) {
        // There is no other to choose.
    }

    boolean hasLogin() {
        return byScheme.values().stream().anyMatch(server -> server.login() != null);
    }

    /** Gives a login to its own proxy alone, and never to a server that asks for one. */
    Authenticator authenticator() {
        return new Authenticator() {
            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                return byScheme.values().stream()
                        .filter(server -> getRequestorType() == RequestorType.PROXY
                                && server.address().getHostString().equalsIgnoreCase(getRequestingHost())
                                && server.address().getPort() == getRequestingPort())
                        .map(Server::login)
                        .filter(Objects::nonNull)
                        // Java wipes the password that it is given.
                        .map(login -> new PasswordAuthentication(login.getUserName(), login.getPassword()))
                        .findFirst()
                        .orElse(null);
            }
        };
    }
}
