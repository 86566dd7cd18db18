package io.github.jellykafka.cli.run;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Hands each {@code --set} to the source, the sink or the worker. */
final class Overrides {
  private static final Pattern CONNECTS_OWN = Pattern.compile("tasks\\.max|errors\\..+");

  /**
   * For the sink alone. Connect commits no source offset for a record that a transform drops, so
   * the end of a filtered source could not be seen.
   */
  private static final Pattern TRANSFORMS = Pattern.compile("(transforms|predicates)(\\..+)?");

  private static final Pattern WORKERS =
      Pattern.compile("(producer|consumer|value\\.converter)\\..+");

  /** With any of these changed, the command could not tell that everything has arrived. */
  private static final Set<String> FIXED =
      Set.of(
          "name",
          "connector.class",
          "topic",
          "topics",
          "topics.regex",
          "directory",
          "errors.tolerance",
          "files.on.error",
          "files.after.read",
          "value.converter");

  private Overrides() {}

  /**
   * Applies the connectors' settings, and returns the worker's.
   *
   * @param sinkIsOurs whether the sink is the command's own affair, so that only a key that starts
   *     with {@code sink.} is meant for it
   */
  static Map<String, String> apply(
      Map<String, String> overrides,
      ConnectorSettings source,
      ConnectorSettings sink,
      boolean sinkIsOurs) {
    Map<String, String> worker = new HashMap<>();
    overrides.forEach(
        (given, value) -> {
          String[] parts = addressed(given, source, sink, sinkIsOurs).split("\\.", 2);
          String key = parts[1];
          if (FIXED.contains(key)) {
            throw new IllegalArgumentException(
                "--set cannot change " + key + ": run depends on it");
          }
          switch (parts[0]) {
            case "source" -> set(source, "source", key, value);
            case "sink" -> set(sink, "sink", key, value);
            default -> worker.put(key, value);
          }
        });
    return worker;
  }

  /** The key with {@code source.}, {@code sink.} or {@code worker.} in front. */
  private static String addressed(
      String key, ConnectorSettings source, ConnectorSettings sink, boolean sinkIsOurs) {
    if (key.startsWith("source.") || key.startsWith("sink.") || key.startsWith("worker.")) {
      return key;
    }
    if (WORKERS.matcher(key).matches() || FIXED.contains(key)) {
      return "worker." + key;
    }
    if (TRANSFORMS.matcher(key).matches()) {
      return "sink." + key;
    }
    boolean forSource = source.defines(key);
    boolean forSink = !sinkIsOurs && sink.defines(key);
    // Guessing could send one server's password to the other.
    if ((forSource && forSink) || CONNECTS_OWN.matcher(key).matches()) {
      throw new IllegalArgumentException(
          "--set %s could mean either connector. Write source.%s or sink.%s"
              .formatted(key, key, key));
    }
    if (!forSource && !forSink) {
      throw new IllegalArgumentException(
          "--set %s: neither connector takes that setting. For one of the worker, write worker.%s"
              .formatted(key, key));
    }
    return (forSource ? "source." : "sink.") + key;
  }

  private static void set(ConnectorSettings connector, String role, String key, String value) {
    boolean transform = TRANSFORMS.matcher(key).matches();
    if (transform && role.equals("source")) {
      throw new IllegalArgumentException("--set: run applies transforms at the sink. Write " + key);
    }
    if (!transform
        && !connector.defines(key)
        && !CONNECTS_OWN.matcher(key).matches()
        && !WORKERS.matcher(key).matches()) {
      throw new IllegalArgumentException("--set: the " + role + " has no setting " + key);
    }
    connector.with(key, value);
  }
}
