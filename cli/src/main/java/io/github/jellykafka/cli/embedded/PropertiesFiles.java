package io.github.jellykafka.cli.embedded;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Settings in the files that Kafka's programs take. */
public final class PropertiesFiles {
  private PropertiesFiles() {}

  /**
   * The settings of one of the worker examples in {@code config/}, in a map of the caller's own.
   */
  public static Map<String, String> example(String fileName) {
    Properties properties = new Properties();
    try (InputStream in = requireNonNull(PropertiesFiles.class.getResourceAsStream(fileName))) {
      properties.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return toMap(properties);
  }

  public static Map<String, String> toMap(Properties properties) {
    Map<String, String> settings = new TreeMap<>();
    properties.forEach((key, value) -> settings.put(key.toString(), value.toString()));
    return settings;
  }

  /** Writes the settings, and returns the file. */
  public static Path write(Path file, Map<String, String> settings) {
    Properties properties = new Properties();
    properties.putAll(settings);
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      try (OutputStream out = Files.newOutputStream(file)) {
        properties.store(out, null);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file;
  }
}
