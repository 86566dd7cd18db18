package io.github.jellykafka.cli.topic;

import io.github.jellykafka.cli.io.SyntaxName;
import io.github.jellykafka.connect.InputConfig;
import io.github.jellykafka.console.TopicDecoder;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which records to read, and how to decode them. */
final class ReadOptions {
  @Mixin private final ClusterOptions cluster = new ClusterOptions();

  @Option(names = "--topic", required = true, paramLabel = "NAME", description = "The topic.")
  private String topicName = "";

  @Option(
      names = "--partition",
      paramLabel = "N",
      split = ",",
      description = "The partitions to read. Default: all.")
  private List<Integer> chosen = new ArrayList<>();

  @Option(
      names = "--tables-topic",
      paramLabel = "NAME",
      description = "The topic of shared tables. Default: " + Connection.USUAL_TABLES_TOPIC + ".")
  private @Nullable String tablesTopic;

  @Option(
      names = "--input-format",
      paramLabel = "FORMAT",
      converter = SyntaxName.class,
      description = "The format of records that have no Content-Type header. Default: jelly.")
  private @Nullable RdfSyntax syntax;

  @Option(
      names = "--one-writer",
      description =
          "For Jelly streams of other libraries that run across records: vouch that each partition"
              + " had one writer at a time and has lost no record.")
  private boolean oneWriter;

  Topic topic() throws IOException {
    return new Topic(
        cluster.connection().withTablesTopic(tablesTopic, Connection.USUAL_TABLES_TOPIC),
        topicName);
  }

  List<TopicPartition> partitionsOf(Topic topic) {
    List<TopicPartition> all = topic.partitions();
    for (int number : chosen) {
      if (number < 0 || number >= all.size()) {
        throw new IllegalArgumentException(
            "The partitions of %s are 0 to %d, not %d"
                .formatted(topicName, all.size() - 1, number));
      }
    }
    return all.stream().filter(p -> chosen.isEmpty() || chosen.contains(p.partition())).toList();
  }

  TopicDecoder decoderFor(Topic topic) {
    Map<String, String> settings = new HashMap<>(topic.connection().settings());
    if (syntax != null) {
      settings.put(InputConfig.FORMAT, syntax.id());
    }
    return new TopicDecoder(settings, oneWriter);
  }
}
