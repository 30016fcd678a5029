package dev.loadjob.loader.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A libpq URI as libpq's keywords. {@code java.net.URI} takes neither several hosts nor an empty one.
 *
 * <p>No message here quotes the URI: when it is malformed, any part of it may be a piece of the password.
 */
final class ConnectionUri {
    private static final Pattern URI = Pattern.compile("postgres(?:ql)?://"
            + "(?:(?<user>[^:/?]*)(?::(?<password>[^/]*))?@)?"
            + "(?<hosts>[^/?@]*)(?:/(?<dbname>[^?@]*))?(?:\\?(?<query>.*))?");
    private static final Pattern HOST = Pattern.compile("(?:\\[(?<v6>[^]]*)]|(?<name>[^:]*))(?::(?<port>\\d*))?");

    private ConnectionUri() {}

    static Map<String, String> parse(String uri) {
        Matcher parts = match(URI, uri);
        var keywords = new HashMap<String, String>();
        put(keywords, "user", parts.group("user"));
        put(keywords, "password", parts.group("password"));
        put(keywords, "dbname", parts.group("dbname"));
        putHosts(keywords, parts.group("hosts"));
        String query = parts.group("query");
        if (query != null && !query.isEmpty()) {
            for (String parameter : query.split("&", -1)) {
                putParameter(keywords, parameter);
            }
        }
        return keywords;
    }

    private static void putHosts(Map<String, String> keywords, String list) {
        var hosts = new StringJoiner(",");
        var ports = new StringJoiner(",");
        for (String entry : list.split(",", -1)) {
            Matcher host = match(HOST, entry);
            hosts.add(host.group("v6") != null ? host.group("v6") : host.group("name"));
            ports.add(host.group("port") != null ? host.group("port") : "");
        }
        put(keywords, "host", hosts.toString());
        put(keywords, "port", ports.toString());
    }

    private static void putParameter(Map<String, String> keywords, String parameter) {
        String[] nameAndValue = parameter.split("=", 2);
        if (nameAndValue.length < 2 || !nameAndValue[0].matches("\\w+")) {
            throw malformed();
        }
        if (parameter.equals("ssl=true")) {
            keywords.put("sslmode", "require");
        } else {
            put(keywords, nameAndValue[0], nameAndValue[1]);
        }
    }

    private static void put(Map<String, String> keywords, String keyword, @Nullable String encoded) {
        if (encoded == null || encoded.isEmpty()) {
            return;
        }
        try {
            // In a URI, unlike a form, a plus is a plus.
            keywords.put(keyword, URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8));
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
    }

    private static Matcher match(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.matches()) {
            throw malformed();
        }
        return matcher;
    }

    private static IllegalArgumentException malformed() {
        return new IllegalArgumentException("write the URI as postgresql://USER:PASSWORD@HOST:PORT/DATABASE,"
                + " with any % / ? @ in a part as %25 %2F %3F %40.");
    }
}
