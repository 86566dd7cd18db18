package io.github.jellykafka.connect;

import java.util.Objects;

/** The version that every class of the plugin reports to the worker. */
public final class PluginVersion {
  private PluginVersion() {}

  /** The version in the jar's manifest, or "unknown" for classes that are not in a jar. */
  public static String get() {
    return Objects.requireNonNullElse(
        PluginVersion.class.getPackage().getImplementationVersion(), "unknown");
  }
}
