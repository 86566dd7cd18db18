package io.github.jellykafka.benchmarks.release;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.jena.sparql.core.Quad;

/** A version of jelly-kafka in this JVM. No type here is ours, since each version has its own. */
public interface Version {
  /** The version of this checkout. */
  static Version current() {
    return new LinkedVersion();
  }

  /** A new serializer for one partition, which first makes a batch of the quads. */
  Function<List<Quad>, byte[]> writer(Map<String, Object> settings);

  /** A new deserializer, which gives each batch's quads. */
  Function<byte[], List<Quad>> reader(Map<String, Object> settings);

  /** Runs the command {@code convert}. */
  void convert(Path input, Path output);
}
