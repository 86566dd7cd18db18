package io.github.jellykafka.it;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.nio.file.Path;

/** The checkout under test, and the optional things that the build points tests to. */
public final class Project {
  private Project() {}

  public static Path root() {
    return Path.of(System.getProperty("project.root"));
  }

  public static String version() {
    return System.getProperty("project.version");
  }

  /** The name of the plugin archive, and of the folder in it. */
  public static String pluginName() {
    return System.getProperty("plugin.name");
  }

  /** A file below {@code reference.dir}. Skips the test if that is not set. */
  public static Path reference(String path) {
    return Path.of(optional("reference.dir"), path);
  }

  /** A Python with the packages of .ci/requirements.txt. Skips the test if none is set. */
  public static String python() {
    return optional("python");
  }

  private static String optional(String property) {
    String value = System.getProperty(property, "");
    assumeFalse(value.isBlank(), "Needs -D" + property);
    return value;
  }
}
