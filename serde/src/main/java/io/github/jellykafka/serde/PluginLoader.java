package io.github.jellykafka.serde;

import java.util.function.Supplier;

/**
 * Before Kafka 4.1, a converter or transform runs with the connector's class loader as its context
 * loader. Libraries that look up services there would find another vendor's JSON or XML parser, or
 * miss a login module of ours.
 */
public final class PluginLoader {
  private PluginLoader() {}

  /** Runs the work with this plugin's class loader as the context loader. */
  public static <T> T call(Supplier<T> work) {
    Thread thread = Thread.currentThread();
    ClassLoader previous = thread.getContextClassLoader();
    thread.setContextClassLoader(PluginLoader.class.getClassLoader());
    try {
      return work.get();
    } finally {
      thread.setContextClassLoader(previous);
    }
  }
}
