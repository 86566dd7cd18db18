package io.github.jellykafka.cli.topic;

import io.github.jellykafka.cli.io.Cleanup;
import io.github.jellykafka.cli.io.Destination;
import io.github.jellykafka.cli.io.OutputOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.console.TopicDecoder;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.commons.io.function.IOConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code jelly-kafka consume}. */
@Command(name = "consume", description = "Exports a topic, from its start, as one RDF document.")
public final class ConsumeCommand implements Callable<Integer> {
  /** The syntaxes in which what has been written so far is always a whole document. */
  private static final Set<RdfSyntax> OPEN_ENDED =
      EnumSet.of(
          RdfSyntax.JELLY, RdfSyntax.NQUADS, RdfSyntax.NTRIPLES, RdfSyntax.TRIG, RdfSyntax.TURTLE);

  @Mixin private final ReadOptions readOptions = new ReadOptions();

  @Option(
      names = "--to",
      paramLabel = "FILE",
      description = "The file to write. Default: standard output, as N-Quads.")
  private Path out = Path.of(Destination.STANDARD);

  @Mixin private final OutputOptions outputOptions = new OutputOptions();

  @Option(names = "--follow", description = "Go on printing new records until Ctrl-C.")
  private boolean follow;

  @Override
  public Integer call() throws IOException {
    RdfSyntax syntax = outputOptions.syntaxFor(out);
    if (follow && !(out.toString().equals(Destination.STANDARD) && OPEN_ENDED.contains(syntax))) {
      throw new IllegalArgumentException(
          "--follow writes to standard output, in jelly, nquads, ntriples, trig or turtle");
    }
    try (Cleanup cleanup = new Cleanup();
        Topic topic = readOptions.topic();
        TopicDecoder decoder = readOptions.decoderFor(topic);
        TopicScan scan = new TopicScan(topic.connection(), readOptions.partitionsOf(topic))) {
      Destination destination = cleanup.open(() -> Destination.open(out));
      RdfOutput output = outputOptions.open(out, destination.stream());
      IOConsumer<ConsumerRecord<byte[], byte[]>> export = r -> export(r, decoder, output);
      if (follow) {
        scan.follow(export);
      } else {
        scan.readToEnd(export);
      }
      output.close();
      destination.commit();
    }
    return 0;
  }

  private static void export(
      ConsumerRecord<byte[], byte[]> record, TopicDecoder decoder, RdfOutput output)
      throws IOException {
    try {
      RdfBatch batch = decoder.decode(record);
      if (batch != null) {
        output.write(batch);
      }
    } catch (RuntimeException e) {
      throw new IllegalStateException(
          "Stopped at offset %d of partition %d of %s:"
              .formatted(record.offset(), record.partition(), record.topic()),
          e);
    }
  }
}
