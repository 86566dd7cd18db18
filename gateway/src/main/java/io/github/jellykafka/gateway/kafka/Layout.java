package io.github.jellykafka.gateway.kafka;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.gateway.model.Position;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;

/**
 * What a topic is now.
 *
 * @param log as in a {@link Position}
 */
record Layout(String topic, String log, int partitions) {
  static Layout of(TopicDescription description) {
    return new Layout(
        description.name(),
        "%08x".formatted((int) description.topicId().getLeastSignificantBits()),
        description.partitions().size());
  }

  List<TopicPartition> topicPartitions() {
    return IntStream.range(0, partitions)
        .mapToObj(number -> new TopicPartition(topic, number))
        .toList();
  }

  Position position(Map<TopicPartition, Long> offsets) {
    return Position.of(
        log,
        topicPartitions().stream().mapToLong(each -> requireNonNull(offsets.get(each))).toArray());
  }
}
