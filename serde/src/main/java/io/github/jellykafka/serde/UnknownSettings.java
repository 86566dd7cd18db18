package io.github.jellykafka.serde;

import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/**
 * Finds misspelt settings. Kafka ignores a name that it does not know, so the default would apply
 * unnoticed. Our settings arrive mixed with the host's. A name therefore counts as a mistake only
 * if its first word is that of one of ours, or if it is nearly one of ours.
 */
public final class UnknownSettings {
  /** Two letters that have changed places are two edits. */
  private static final int NEAR_EDITS = 2;

  /** Connect's own, which happen to be near ours. */
  private static final Set<String> HOSTS = Set.of("topics", "type");

  private UnknownSettings() {}

  /**
   * Each mistaken name, with a message that names the nearest setting. No value is shown.
   *
   * @param openPrefixes the starts of names that are passed on, or are checked elsewhere
   */
  public static Map<String, String> in(
      Map<String, ?> given, ConfigDef definition, String... openPrefixes) {
    Set<String> known = new TreeSet<>(definition.names());
    Set<String> namespaces =
        known.stream()
            .map(UnknownSettings::namespace)
            .filter(namespace -> !namespace.isEmpty())
            .collect(toSet());
    Map<String, String> mistakes = new TreeMap<>();
    for (String name : given.keySet()) {
      if (known.contains(name)
          || HOSTS.contains(name)
          || Arrays.stream(openPrefixes).anyMatch(name::startsWith)) {
        continue;
      }
      String spelling = name.toLowerCase(Locale.ROOT);
      if (namespaces.contains(namespace(spelling))
          || known.stream().anyMatch(ours -> isNear(spelling, ours))) {
        String nearest =
            Collections.min(
                known,
                Comparator.comparing(
                    ours -> LevenshteinDistance.getDefaultInstance().apply(spelling, ours)));
        mistakes.put(name, "There is no setting %s. The nearest is %s".formatted(name, nearest));
      }
    }
    return mistakes;
  }

  /** Throws a {@link ConfigException} if there is a mistaken name. */
  public static void refuse(Map<String, ?> given, ConfigDef definition, String... openPrefixes) {
    Map<String, String> mistakes = in(given, definition, openPrefixes);
    if (!mistakes.isEmpty()) {
      throw new ConfigException(String.join(". ", mistakes.values()));
    }
  }

  private static boolean isNear(String name, String ours) {
    // Any short word is near any other.
    return ours.length() > 2 * NEAR_EDITS
        && new LevenshteinDistance(NEAR_EDITS).apply(name, ours) >= 0;
  }

  /** The first word with its dot; empty for a name of one word. */
  private static String namespace(String name) {
    return name.substring(0, name.indexOf('.') + 1);
  }
}
