package io.camus.etl;

import java.sql.SQLException;
import java.util.List;

/** The testkit's DuckDB reader. */
public final class Duck {
    private Duck() {}

    public static List<List<String>> query(String sql, Object... arguments) throws SQLException {
        return io.camus.testkit.Duck.query(sql, arguments);
    }
}
