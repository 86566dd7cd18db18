package io.github.jellykafka.cli.topic;

import io.github.jellykafka.cli.embedded.PropertiesFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to reach a cluster. */
public final class ClusterOptions {
  private static final String SERVERS = "bootstrap.servers";

  @Option(
      names = "--bootstrap-server",
      paramLabel = "HOST:PORT",
      description = "A broker of the cluster to use.")
  private @Nullable String bootstrapServers;

  @Option(
      names = "--command-config",
      paramLabel = "FILE",
      description = "A properties file of client settings, such as those for TLS and SASL.")
  private @Nullable Path settingsFile;

  /** Whether the user has named a cluster at all. */
  public boolean isGiven() {
    return bootstrapServers != null || settingsFile != null;
  }

  public Connection connection() throws IOException {
    Map<String, String> settings = new HashMap<>();
    if (settingsFile != null) {
      Properties properties = new Properties();
      // In Latin-1 as Kafka's own tools read it, so that one file serves both.
      try (InputStream in = BOMInputStream.builder().setPath(settingsFile).get()) {
        properties.load(in);
      }
      settings.putAll(PropertiesFiles.toMap(properties));
    }
    if (bootstrapServers != null) {
      settings.put(SERVERS, bootstrapServers);
    }
    if (!settings.containsKey(SERVERS)) {
      throw new IllegalArgumentException(
          "Name a broker with --bootstrap-server, or with " + SERVERS + " in --command-config");
    }
    return new Connection(settings);
  }
}
