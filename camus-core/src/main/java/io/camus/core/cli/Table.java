package io.camus.core.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A plain-text table. Figures stand to the right of their column, all else to the left. */
public final class Table {
    private final List<String> headings;
    private final List<List<Object>> rows = new ArrayList<>();

    /** A size in bytes, shown in a unit that suits it. */
    public record Bytes(long count) {
        @Override
        public String toString() {
            int power = count < 1000 ? 0 : (int) (Math.log10((double) count) / 3);
            return power == 0
                    ? count + " B"
                    : String.format(Locale.ROOT, "%.1f %cB", count / Math.pow(1000, power), " kMGTPE".charAt(power));
        }
    }

    public Table(String... headings) {
        this.headings = List.of(headings);
    }

    public void add(Object... cells) {
        rows.add(List.of(cells));
    }

    /** A count with its noun, which takes an "s" unless the count is one. */
    public static String count(long count, String noun) {
        return text(count) + " " + noun + (count == 1 ? "" : "s");
    }

    private static String text(Object cell) {
        return cell instanceof Long number
                ? String.format(Locale.ROOT, "%,d", number)
                : cell.toString().replaceAll("\\p{Cc}", "?");
    }

    @Override
    public String toString() {
        List<List<String>> lines = new ArrayList<>(List.of(headings));
        rows.forEach(row -> lines.add(row.stream().map(Table::text).toList()));
        StringBuilder format = new StringBuilder();
        for (int i = 0; i < headings.size(); i++) {
            int column = i;
            int width = lines.stream()
                    .mapToInt(line -> line.get(column).length())
                    .max()
                    .orElse(0);
            boolean figures = rows.stream()
                    .anyMatch(row -> row.get(column) instanceof Number || row.get(column) instanceof Bytes);
            format.append(figures ? "%" : "%-").append(Math.max(1, width)).append("s  ");
        }
        return lines.stream()
                .map(line -> String.format(format.toString(), line.toArray()).stripTrailing())
                .collect(Collectors.joining("\n"));
    }
}
