package io.github.jellykafka.connect.transforms;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.PluginVersion;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.functions.FunctionException;
import io.github.jellykafka.serde.PluginLoader;
import io.github.jellykafka.serde.UnknownSettings;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.jena.sys.JenaSystem;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.components.Versioned;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.jspecify.annotations.Nullable;

/**
 * What every transform does around its function: it sets it up, and gives errors Connect's types
 * and the record's place.
 *
 * @param <T> what the function makes of a record
 */
abstract class RdfTransform<R extends ConnectRecord<R>, T> implements Transformation<R>, Versioned {
  private @Nullable Function<R, T> function;

  /** The function for these settings. It throws IllegalArgumentException for bad ones. */
  abstract Function<R, T> create(AbstractConfig config);

  /** Whether it takes settings that it does not know, for the user's own code. */
  boolean passesSettingsOn() {
    return false;
  }

  @Override
  public final void configure(Map<String, ?> settings) {
    if (!passesSettingsOn()) {
      UnknownSettings.refuse(settings, config());
    }
    try {
      function =
          PluginLoader.call(
              () -> {
                JenaSystem.init();
                return create(new AbstractConfig(config(), settings, false));
              });
    } catch (IllegalArgumentException e) {
      throw new ConfigException(getClass().getSimpleName() + ": " + e.getMessage());
    }
  }

  @Override
  public final String version() {
    return PluginVersion.get();
  }

  @Override
  public final void close() {}

  final T evaluate(R record) {
    try {
      return Objects.requireNonNull(function, "The transform is not configured").apply(record);
    } catch (FunctionException | DataException | JellyException e) {
      throw new DataException(
          "%s, at %s: %s".formatted(getClass().getSimpleName(), place(record), e.getMessage()), e);
    }
  }

  /** The statements of a record that is not a tombstone. */
  static RdfBatch statements(ConnectRecord<?> record) {
    return Objects.requireNonNull(RdfValues.toBatch(record));
  }

  static <R extends ConnectRecord<R>> R withStatements(R record, RdfBatch batch) {
    return RdfValues.newRecord(record, record.keySchema(), record.key(), batch);
  }

  static String place(ConnectRecord<?> record) {
    return record instanceof SinkRecord sink
        ? "topic %s, partition %d, offset %d"
            .formatted(
                sink.originalTopic(), sink.originalKafkaPartition(), sink.originalKafkaOffset())
        : "a record for topic " + record.topic();
  }
}
