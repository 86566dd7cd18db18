package io.github.jellykafka.cli.topic;

import io.github.jellykafka.console.TopicDecoder;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.apache.kafka.common.TopicPartition;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code jelly-kafka inspect}. */
@Command(
    name = "inspect",
    description = {
      "Decodes a whole topic and reports on each partition.",
      "It exits with 1 if any record cannot be decoded."
    })
public final class InspectCommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  private CommandSpec spec;

  @Mixin private final ReadOptions readOptions = new ReadOptions();

  @Override
  public Integer call() throws IOException {
    Map<Integer, PartitionReport> reports = new TreeMap<>();
    try (Topic topic = readOptions.topic();
        TopicDecoder decoder = readOptions.decoderFor(topic)) {
      List<TopicPartition> partitions = readOptions.partitionsOf(topic);
      partitions.forEach(p -> reports.put(p.partition(), new PartitionReport(p.partition())));
      try (TopicScan scan = new TopicScan(topic.connection(), partitions)) {
        scan.readToEnd(r -> Objects.requireNonNull(reports.get(r.partition())).add(r, decoder));
      }
    }
    PrintWriter out = spec.commandLine().getOut();
    reports.values().forEach(report -> report.print(out));
    out.flush();
    return reports.values().stream().anyMatch(report -> report.undecodable() > 0) ? 1 : 0;
  }
}
