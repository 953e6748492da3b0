package io.camus.etl;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** DuckDB, as a reader of our output that shares no code with us. It downloads no extensions. */
public final class Duck {
    private Duck() {}

    /** The rows of a query, each value as text or null. The arguments fill the query's {@code %s}. */
    @SuppressWarnings("AnnotateFormatMethod") // Queries need not be constants.
    public static List<List<String>> query(String sql, Object... arguments) throws SQLException {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        offline.setProperty("autoload_known_extensions", "false");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:", offline);
                Statement statement = duck.createStatement();
                ResultSet result = statement.executeQuery(arguments.length == 0 ? sql : sql.formatted(arguments))) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }
}
