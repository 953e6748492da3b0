package io.camus.core.settings;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Whether one name looks like a slip for another. */
public final class NearMiss {
    private NearMiss() {}

    /** They differ by case, by their separators and by two letters at most, or by one if they are short. */
    public static boolean ofName(String typed, String meant) {
        String letters = lettersOf(meant);
        return new LevenshteinDistance(letters.length() < 5 ? 1 : 2).apply(lettersOf(typed), letters) >= 0;
    }

    /** The same, or their words are in another order, or of three or more words one is left out or the first is another. */
    static boolean ofKey(String typed, String meant) {
        List<String> given = wordsOf(typed);
        List<String> wanted = wordsOf(meant);
        boolean hasOtherStart = wanted.size() >= 3
                && given.size() == wanted.size()
                && given.subList(1, given.size()).equals(wanted.subList(1, wanted.size()));
        return ofName(typed, meant)
                || hasOtherStart
                || (wanted.containsAll(given) && given.size() >= Math.max(2, wanted.size() - 1));
    }

    private static String lettersOf(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[._-]", "");
    }

    private static List<String> wordsOf(String key) {
        return Stream.of(key.toLowerCase(Locale.ROOT).split("[._-]"))
                .map(word -> word.replaceFirst("s$", ""))
                .distinct()
                .toList();
    }
}
