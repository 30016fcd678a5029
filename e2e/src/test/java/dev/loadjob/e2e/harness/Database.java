package dev.loadjob.e2e.harness;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;

/** A database on the cluster's PostgreSQL, owned by an ordinary role of the same name. */
public final class Database {
    private static final int PORT = 5432;

    private final String name;
    private final String password = UUID.randomUUID().toString();

    Database(String name) {
        this.name = name;
        administer("create role %s login password '%s'".formatted(name, password));
        administer("create database %s owner %s".formatted(name, name));
    }

    /** The name of the database and of the role that jobs log on as. */
    public String name() {
        return name;
    }

    public String password() {
        return password;
    }

    /** The keys of a target Secret. */
    public Map<String, String> secretData() {
        return Map.of(
                "host",
                Cluster.NODE_IP,
                "port",
                String.valueOf(PORT),
                "dbname",
                name,
                "username",
                name,
                "password",
                password);
    }

    /** A connection with the role's rights. It is the superuser's, so it counts toward none of the role's limits. */
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url(name) + "&options=-c%20role%3D" + name);
    }

    public void execute(String sql) {
        try (var connection = connect();
                var statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new AssertionError(sql, e);
        }
    }

    /** Runs SQL as the superuser, in another database. */
    public static void administer(String sql) {
        try (var connection = DriverManager.getConnection(url("postgres"));
                var statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new AssertionError(sql, e);
        }
    }

    /** Each row as its values with {@code |} between them. */
    public List<String> rows(String query) {
        try (var connection = connect();
                var statement = connection.createStatement();
                var result = statement.executeQuery(query)) {
            var rows = new ArrayList<String>();
            while (result.next()) {
                rows.add(joined(result));
            }
            return rows;
        } catch (SQLException e) {
            throw new AssertionError(query, e);
        }
    }

    /** The one number that a query gives. */
    public long number(String query) {
        return Long.parseLong(rows(query).get(0));
    }

    /** How many sessions are logged on as the role now. */
    public long sessions() {
        return number("select count(*) from pg_stat_activity where usename = '" + name + "'");
    }

    void drop() {
        administer("drop database " + name + " with (force)");
        administer("drop role " + name);
    }

    private static String joined(ResultSet row) throws SQLException {
        var values = new StringJoiner("|");
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            values.add(row.getString(column));
        }
        return values.toString();
    }

    private static String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + PORT + "/" + database + "?user=postgres&sslmode=disable";
    }
}
