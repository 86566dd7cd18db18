package io.github.jellykafka.connect.file;

import io.github.jellykafka.connect.PluginVersion;
import io.github.jellykafka.connect.Validation;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.sink.SinkConnector;

/** Writes topics into RDF files, each record exactly once. */
public final class RdfFileSinkConnector extends SinkConnector {
  private Map<String, String> props = Map.of();

  @Override
  public String version() {
    return PluginVersion.get();
  }

  @Override
  public ConfigDef config() {
    return FileSinkConfig.definition();
  }

  @Override
  public Config validate(Map<String, String> props) {
    return Validation.of(config(), props, report -> new FileSinkConfig(props).check(report));
  }

  @Override
  public void start(Map<String, String> props) {
    Validation.require(new FileSinkConfig(props)::check);
    this.props = props;
  }

  @Override
  public Class<? extends Task> taskClass() {
    return RdfFileSinkTask.class;
  }

  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    return TaskIdentity.assign(props, maxTasks);
  }

  /** An operator who moves an offset wants the records from there, even those once written. */
  @Override
  public boolean alterOffsets(Map<String, String> props, Map<TopicPartition, Long> offsets) {
    FileSinkConfig config = new FileSinkConfig(props);
    try {
      // A reset names only the partitions that have offsets, and those went with a deleted topic.
      boolean recreated = PartitionStore.takeNoteOfRecreatedTopic(config);
      if (offsets.isEmpty() || (recreated && offsets.values().stream().allMatch(Objects::isNull))) {
        PartitionStore.forgetAll(config);
      }
      for (TopicPartition partition : offsets.keySet()) {
        PartitionStore.forget(config, partition);
      }
    } catch (IOException e) {
      throw new ConnectException(
          "Cannot reset the positions in " + FileNames.display(config.directory()) + ": " + e, e);
    }
    return true;
  }

  @Override
  public void stop() {}
}
