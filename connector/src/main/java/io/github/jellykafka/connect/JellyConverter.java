package io.github.jellykafka.connect;

import io.github.jellykafka.serde.JellyConfig;
import io.github.jellykafka.serde.PluginLoader;
import java.io.Closeable;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.connect.components.Versioned;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.storage.Converter;
import org.jspecify.annotations.Nullable;

/**
 * Writes statements or RDF text to a topic as Jelly, and reads topics of Jelly or RDF text. It is
 * thread-safe.
 *
 * <p>A bad record raises a {@code DataException}, to which {@code errors.tolerance} applies. A
 * record whose shared tables are unavailable is not bad, and stops the task under any tolerance.
 */
public final class JellyConverter implements Converter, Versioned, Closeable {
  /** Static, because a task has no other way to learn anything of its worker's converter. */
  private static final Set<JellyConverter> WRITING_ROWS =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private volatile @Nullable Conversion conversion;

  /**
   * Whether any open converter of this worker is set to write values as Jelly 1.1. If none is, a
   * running task knows that its own is not.
   */
  public static boolean anyWritesRows() {
    return !WRITING_ROWS.isEmpty();
  }

  @Override
  public void configure(Map<String, ?> settings, boolean isKey) {
    Conversion configured = PluginLoader.call(() -> new Conversion(settings, isKey));
    close();
    conversion = configured;
    if (!isKey && !new JellyConfig(settings).options().columnar()) {
      WRITING_ROWS.add(this);
    }
  }

  @Override
  public byte @Nullable [] fromConnectData(
      String topic, @Nullable Schema schema, @Nullable Object value) {
    return fromConnectData(topic, null, schema, value);
  }

  @Override
  public byte @Nullable [] fromConnectData(
      String topic, @Nullable Headers headers, @Nullable Schema schema, @Nullable Object value) {
    return value == null ? null : conversion().write(topic, headers, schema, value);
  }

  @Override
  public SchemaAndValue toConnectData(String topic, byte @Nullable [] value) {
    return toConnectData(topic, null, value);
  }

  @Override
  public SchemaAndValue toConnectData(
      String topic, @Nullable Headers headers, byte @Nullable [] value) {
    return conversion().read(topic, headers, value);
  }

  @Override
  public ConfigDef config() {
    return ConverterConfig.definition();
  }

  @Override
  public String version() {
    return PluginVersion.get();
  }

  @Override
  public void close() {
    WRITING_ROWS.remove(this);
    Conversion open = conversion;
    if (open != null) {
      open.close();
    }
  }

  private Conversion conversion() {
    Conversion current = conversion;
    if (current == null) {
      // Not in the constructor: a worker makes instances only to ask for their version.
      current = PluginLoader.call(() -> new Conversion(Map.of(), false));
      conversion = current;
    }
    return current;
  }
}
