package io.github.jellykafka.benchmarks.release;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.cli.Main;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.serde.JellyDeserializer;
import io.github.jellykafka.serde.JellySerializer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.common.TopicPartition;

/**
 * The version that this class's loader links it to. It is loaded once for each version, so the same
 * calls time both, and it may use only methods that both have.
 */
public final class LinkedVersion implements Version {
  private static final TopicPartition PARTITION = new TopicPartition("benchmark", 0);

  @Override
  public Function<List<Quad>, byte[]> writer(Map<String, Object> settings) {
    JellySerializer serializer = new JellySerializer(settings);
    return quads -> requireNonNull(serializer.serialize(PARTITION, RdfBatch.of(quads)));
  }

  @Override
  public Function<byte[], List<Quad>> reader(Map<String, Object> settings) {
    JellyDeserializer deserializer = new JellyDeserializer(settings);
    return record -> requireNonNull(deserializer.deserialize(PARTITION.topic(), record)).quads();
  }

  @Override
  public void convert(Path input, Path output) {
    if (Main.commandLine().execute("convert", input.toString(), output.toString()) != 0) {
      throw new IllegalStateException("Cannot convert " + input);
    }
  }
}
