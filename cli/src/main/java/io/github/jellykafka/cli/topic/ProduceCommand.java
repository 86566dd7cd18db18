package io.github.jellykafka.cli.topic;

import io.github.jellykafka.cli.io.Destination;
import io.github.jellykafka.cli.io.Documents;
import io.github.jellykafka.cli.io.InputOptions;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.connect.RecordLimits;
import io.github.jellykafka.connect.source.RecordCutter;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.StatementTooLargeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code jelly-kafka produce}. */
@Command(name = "produce", description = "Sends RDF files to a topic as Jelly records.")
public final class ProduceCommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  private CommandSpec spec;

  @Parameters(arity = "1..*", paramLabel = "FILE", description = "A file, or - for standard input.")
  private List<Path> files = new ArrayList<>();

  @Mixin private final ClusterOptions cluster = new ClusterOptions();

  @Option(
      names = "--topic",
      required = true,
      paramLabel = "NAME",
      description = "The topic. It is created if it is missing.")
  private String topicName = "";

  @Option(
      names = "--tables-topic",
      paramLabel = "NAME",
      description = "Write smaller records, with shared tables in this topic. Readers need it too.")
  private @Nullable String tablesTopic;

  @Option(
      names = "--key",
      paramLabel = "TEXT",
      description = "The key of every record. A sink in replace mode takes them as one graph.")
  private @Nullable String key;

  @Option(
      names = "--statements-per-record",
      paramLabel = "N",
      description = "The most statements in a record. Default: ${DEFAULT-VALUE}.")
  private int statementsPerRecord = 1000;

  @Mixin private final InputOptions inputOptions = new InputOptions();

  @Override
  public Integer call() throws IOException {
    if (statementsPerRecord < 1) {
      throw new IllegalArgumentException("--statements-per-record must be at least 1");
    }
    // A mistake in the name of the last file should not show only after the others are sent.
    Map<Path, RdfInput> inputs = new LinkedHashMap<>();
    for (Path file : files) {
      inputs.put(file, inputOptions.inputFor(file).withScope(scopeOf(file)));
    }
    Connection connection = cluster.connection().withTablesTopic(tablesTopic, null);
    int maxBytes;
    try (Topic topic = new Topic(connection, topicName)) {
      maxBytes = topic.createIfMissing(Topic.NEW_TOPIC_RECORD_BYTES);
    }
    BatchSender sender = new BatchSender(connection, topicName, maxBytes);
    try (sender) {
      RecordCutter cutter =
          new RecordCutter(new RecordLimits(statementsPerRecord, maxBytes), null, sender::send);
      cutter.useKey(key);
      for (Map.Entry<Path, RdfInput> input : inputs.entrySet()) {
        send(input.getValue(), input.getKey(), cutter);
      }
      if (key != null) {
        cutter.flushEvenIfEmpty();
      }
    } finally {
      spec.commandLine().getErr().println(sender.summary());
    }
    return 0;
  }

  private static void send(RdfInput input, Path file, RecordCutter cutter) throws IOException {
    try {
      Documents.read(input, file, cutter, cutter::flush);
    } catch (StatementTooLargeException e) {
      throw new IllegalStateException(
          file + ": " + e.getMessage() + ". Raise the topic's max.message.bytes.", e);
    }
  }

  /** The same for an unchanged file, so that sending it again does not double its blank nodes. */
  private static String scopeOf(Path file) throws IOException {
    if (file.toString().equals(Destination.STANDARD)
        || (Files.exists(file) && !Files.isRegularFile(file))) {
      return BlankNodes.freshScope();
    }
    return BlankNodes.scopeOf(
        file.toRealPath().toUri() + " " + Files.size(file) + " " + Files.getLastModifiedTime(file));
  }
}
