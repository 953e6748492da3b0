package io.camus.etl.time;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A step in a tree of dotted paths. Each path carries a rank; the lowest rank that a record holds wins. */
public final class FieldPath {
    /** The rank of a step at which no path ends. */
    public static final int NO_RANK = Integer.MAX_VALUE;

    private final Map<String, FieldPath> children = new HashMap<>();
    private int rank = NO_RANK;

    private FieldPath() {}

    /** The root of the paths, ranked by their order. {@code a.b} also matches a top-level field of that very name. */
    public static FieldPath of(List<String> paths) {
        FieldPath root = new FieldPath();
        for (int rank = 0; rank < paths.size(); rank++) {
            root.add(rank, paths.get(rank));
            root.add(rank, paths.get(rank).split("\\.", -1));
        }
        return root;
    }

    private void add(int pathRank, String... names) {
        FieldPath step = this;
        for (String name : names) {
            step = step.children.computeIfAbsent(name, unused -> new FieldPath());
        }
        step.rank = Math.min(step.rank, pathRank);
    }

    public @Nullable FieldPath child(String name) {
        return children.get(name);
    }

    /** The step for a name whose own dots may stand for several steps of a path. */
    public @Nullable FieldPath descendant(String name) {
        int dot = name.indexOf('.');
        FieldPath first = dot < 0 ? null : child(name.substring(0, dot));
        return both(child(name), first == null ? null : first.descendant(name.substring(dot + 1)));
    }

    /** A step with the paths of both. */
    public static @Nullable FieldPath both(@Nullable FieldPath one, @Nullable FieldPath other) {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        FieldPath joined = new FieldPath();
        joined.rank = Math.min(one.rank, other.rank);
        joined.children.putAll(one.children);
        other.children.forEach((name, step) -> joined.children.merge(name, step, FieldPath::both));
        return joined;
    }

    public Set<String> names() {
        return Set.copyOf(children.keySet());
    }

    public int rank() {
        return rank;
    }
}
