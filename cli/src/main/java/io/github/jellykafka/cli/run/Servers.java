package io.github.jellykafka.cli.run;

import io.github.jellykafka.cli.embedded.Broker;
import io.github.jellykafka.cli.embedded.Installation;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.cli.io.Cleanup;
import io.github.jellykafka.cli.topic.Connection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Starts the broker and the worker of one run, in its folder and under its clean-up. */
final class Servers {
  private static final List<String> WORKER_CLIENTS =
      List.of("", "producer.", "consumer.", "admin.", "value.converter.");

  private final Installation installation;
  private final Path folder;
  private final Cleanup cleanup;

  Servers(Installation installation, Path folder, Cleanup cleanup) {
    this.installation = installation.withWorkerJvmOptions(List.of("-XX:+UseParallelGC"));
    this.folder = folder;
    this.cleanup = cleanup;
  }

  Connection startBroker() throws IOException {
    Broker broker =
        cleanup.open(() -> new Broker(installation, folder.resolve("broker"), Map.of()));
    return new Connection(Map.of("bootstrap.servers", broker.start().bootstrapServers()));
  }

  /** A standalone worker, which unlike a distributed one adds no topics to a user's cluster. */
  Worker startWorker(Connection connection, int maxRecordBytes, Map<String, String> overrides)
      throws IOException {
    Map<String, String> settings = new HashMap<>();
    connection
        .access()
        .forEach(
            (key, value) -> WORKER_CLIENTS.forEach(client -> settings.put(client + key, value)));
    // Committed offsets are how the command sees progress and the end.
    settings.put("offset.flush.interval.ms", "200");
    settings.put(
        "producer.buffer.memory", String.valueOf(Math.max(32L << 20, 2L * maxRecordBytes)));
    settings.putAll(overrides);
    return cleanup
        .open(
            () ->
                new Worker(
                    Worker.Mode.STANDALONE,
                    installation,
                    folder.resolve("worker"),
                    connection.bootstrapServers(),
                    settings))
        .start();
  }
}
