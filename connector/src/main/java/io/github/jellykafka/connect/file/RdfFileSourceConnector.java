package io.github.jellykafka.connect.file;

import io.github.jellykafka.connect.PluginVersion;
import io.github.jellykafka.connect.Validation;
import io.github.jellykafka.connect.file.Settings.Rule;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.ExactlyOnceSupport;
import org.apache.kafka.connect.source.SourceConnector;

/** Reads RDF files into a topic. */
public final class RdfFileSourceConnector extends SourceConnector {
  private Map<String, String> props = Map.of();

  /** The files that these settings select now, as the URIs that name them in source offsets. */
  public static List<String> matchingFiles(Map<String, String> props) {
    FileSourceConfig config = new FileSourceConfig(props);
    return config.selection().list(config.filesMustExist()).stream().map(FileNames::uri).toList();
  }

  @Override
  public String version() {
    return PluginVersion.get();
  }

  @Override
  public ConfigDef config() {
    return FileSourceSettings.definition();
  }

  @Override
  public Config validate(Map<String, String> props) {
    return Validation.of(
        config(),
        props,
        report -> new FileSourceConfig(props).check(report),
        report ->
            Settings.report(
                List.of(new Rule(FileSourceSettings.FILES, () -> matchingFiles(props))), report));
  }

  @Override
  public void start(Map<String, String> props) {
    Validation.require(new FileSourceConfig(props)::check);
    this.props = props;
  }

  @Override
  public Class<? extends Task> taskClass() {
    return RdfFileSourceTask.class;
  }

  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    return TaskIdentity.assign(props, maxTasks);
  }

  @Override
  public ExactlyOnceSupport exactlyOnceSupport(Map<String, String> props) {
    return ExactlyOnceSupport.SUPPORTED;
  }

  @Override
  public boolean alterOffsets(
      Map<String, String> props, Map<Map<String, ?>, Map<String, ?>> offsets) {
    offsets.forEach(
        (partition, offset) -> {
          // Any partition may be removed, so that a reset always works.
          if (offset != null) {
            checkPartition(partition);
            FileOffset.fromMap(offset);
          }
        });
    return true;
  }

  private static void checkPartition(Map<String, ?> partition) {
    if (partition == null
        || partition.size() != 1
        || !(partition.get(FileOffset.FILE) instanceof String uri)
        || !uri.matches("file://[!-~]*/[!-~]+")) {
      throw new ConnectException(
          "Not a file partition: "
              + partition
              + ". Use a percent-encoded URI, such as {\"file\": \"file:///data/my%20file.nt\"}");
    }
  }

  @Override
  public void stop() {}
}
