package io.github.jellykafka.cli.run;

import io.github.jellykafka.cli.embedded.Installation;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.cli.io.Cleanup;
import io.github.jellykafka.cli.io.Explanation;
import io.github.jellykafka.cli.topic.ClusterOptions;
import io.github.jellykafka.cli.topic.Connection;
import io.github.jellykafka.cli.topic.Topic;
import io.github.jellykafka.cli.topic.Volume;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code jelly-kafka run}. */
@Command(
    name = "run",
    description = {
      "Moves RDF through a real broker and Connect worker into a store or a file.",
      "With no target, it loads an embedded Fuseki and queries it."
    })
public final class RunCommand implements Callable<Integer> {
  private static final String RECORD_BYTES = "record.max.bytes";

  /** The room that a producer and a broker need around a record's value. */
  private static final int FRAMING_BYTES = 32 << 10;

  @Spec
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  private CommandSpec spec;

  @Mixin private final Endpoints endpoints = new Endpoints();
  @Mixin private final ClusterOptions cluster = new ClusterOptions();

  @Option(
      names = "--topic",
      paramLabel = "NAME",
      description = "The topic to use and keep. Default: a temporary one.")
  private @Nullable String topicName;

  @Option(
      names = "--tables-topic",
      paramLabel = "NAME",
      description = "The topic of shared tables. Default: " + Connection.USUAL_TABLES_TOPIC + ".")
  private @Nullable String tablesTopic;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description =
          "A setting of the source, the sink or the worker. Put source., sink. or worker. in front"
              + " where the key alone does not tell which.")
  private Map<String, String> overrides = new LinkedHashMap<>();

  @Option(names = "--keep", description = "Leave the embedded servers up until Ctrl-C.")
  private boolean keep;

  @Option(
      names = "--serve",
      paramLabel = "PORT",
      description = "Also serve the topic to Web clients on this loopback port, until Ctrl-C.")
  private @Nullable Integer servePort;

  private final String runName = "jelly-kafka-run-" + UUID.randomUUID();

  @Override
  public Integer call() throws IOException {
    String contradiction = endpoints.contradiction();
    if (contradiction != null) {
      throw new ParameterException(spec.commandLine(), contradiction);
    }
    try (Cleanup cleanup = new Cleanup()) {
      run(cleanup, spec.commandLine().getOut(), spec.commandLine().getErr());
    }
    return 0;
  }

  private void run(Cleanup cleanup, PrintWriter out, PrintWriter err) throws IOException {
    // Whatever can be refused without a server is refused before any starts.
    Path scratch = cleanup.open(ScratchFolder::create).path();
    Source source = endpoints.source(scratch);
    Target target = endpoints.target(scratch, cleanup);
    ConnectorSettings settings = source.settings();
    Map<String, String> workerSettings =
        Overrides.apply(overrides, settings, target.sink(), !endpoints.hasOwnStore());
    settings.with("topic", topicName == null ? runName : topicName);
    int parts = source.parts().applyAsInt(settings.toMap());

    Path home = Path.of(System.getProperty("jelly.kafka.home"));
    Servers servers = new Servers(Installation.at(home), scratch, cleanup);
    err.println(
        cluster.isGiven()
            ? "Starting a Connect worker..."
            : "Starting a broker and a Connect worker...");
    Topic topic =
        openTopic(cluster.isGiven() ? cluster.connection() : servers.startBroker(), cleanup);
    int maxBytes = createTopic(topic, settings);
    Worker worker = servers.startWorker(topic.connection(), maxBytes, workerSettings);
    Connectors connectors = new Connectors(worker);
    Load load = new Load(connectors, topic, runName);
    if (cluster.isGiven()) {
      cleanup.defer(
          () -> {
            // Or its consumer would join the group again.
            worker.close();
            topic.deleteGroup(runName);
          });
    }

    if (servePort != null) {
      out.println(WebGateway.start(connectors, topic, servePort));
    }

    long began = System.nanoTime();
    long sent;
    try (Progress progress = new Progress(err, Boolean.getBoolean("jelly.kafka.terminal"))) {
      sent = load.run(source, parts, target.sink(), progress);
    }
    Duration time = Duration.ofNanos(System.nanoTime() - began);
    Volume volume = Volume.of(topic, load.start());
    if (volume.statements() < sent) {
      throw new IllegalStateException(
          "The source read %d statements, but the topic holds only %d"
              .formatted(sent, volume.statements()));
    }
    report(volume, time, out);
    target.finish(out);
    out.flush();
    if (keep || servePort != null) {
      out.printf(
          "Kafka is at %s, with the topic %s, and Connect at %s. Ctrl-C stops them.%n",
          topic.connection().bootstrapServers(), topic.name(), worker.client().address());
      connectors.watchUntil(Duration.ofSeconds(1), () -> false);
    }
  }

  /** The topic of this run. In a user's cluster, one that the user did not name goes at the end. */
  private Topic openTopic(Connection given, Cleanup cleanup) throws IOException {
    boolean temporary = topicName == null && cluster.isGiven();
    String temporaryTables = runName + "-tables";
    Connection connection =
        given.withTablesTopic(
            tablesTopic, temporary ? temporaryTables : Connection.USUAL_TABLES_TOPIC);
    Topic topic =
        cleanup.open(() -> new Topic(connection, topicName == null ? runName : topicName));
    if (temporary) {
      // Only a cluster that answers is worth cleaning.
      topic.exists();
      cleanup.defer(() -> topic.deleteWith(temporaryTables));
    }
    return topic;
  }

  /** Fits the source's records and the topic to each other, and returns the topic's limit. */
  private static int createTopic(Topic topic, ConnectorSettings source) {
    int asked = NumberUtils.toInt(source.get(RECORD_BYTES));
    int maxBytes =
        topic.createIfMissing(Math.max(Topic.NEW_TOPIC_RECORD_BYTES, asked + FRAMING_BYTES));
    if (source.get(RECORD_BYTES) == null) {
      source.with(RECORD_BYTES, String.valueOf(Math.max(maxBytes / 2, maxBytes - FRAMING_BYTES)));
    }
    source.with("producer.override.max.request.size", String.valueOf(maxBytes));
    return maxBytes;
  }

  private static void report(Volume volume, Duration time, PrintWriter out) {
    double seconds = time.toNanos() / 1e9;
    out.format(
        Locale.ROOT,
        "Moved %s in %s. With the connectors' start that took %.1f s: %,.0f statements/s.%n",
        Explanation.count(volume.statements(), "statement"),
        Explanation.count(volume.records(), "record"),
        seconds,
        volume.statements() / seconds);
    if (volume.nquadsBytes() > 0) {
      out.format(
          Locale.ROOT,
          "As Jelly they take %,d bytes before compression, %.1f%% of %,d bytes as N-Quads.%n",
          volume.bytes(),
          100.0 * volume.bytes() / volume.nquadsBytes(),
          volume.nquadsBytes());
    }
  }
}
