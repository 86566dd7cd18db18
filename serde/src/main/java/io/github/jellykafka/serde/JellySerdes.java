package io.github.jellykafka.serde;

import io.github.jellykafka.codec.RdfBatch;
import java.util.Map;
import java.util.function.Function;
import org.apache.jena.graph.Graph;
import org.apache.jena.sparql.core.DatasetGraph;

/**
 * Serdes for Kafka Streams. Streams does not configure a serde that it is given as an instance, so
 * the factory methods take the application's settings. The nested classes are for {@code
 * default.value.serde}.
 */
public final class JellySerdes {
  private JellySerdes() {}

  /** For {@link RdfBatch}, which keeps the order of statements and is the fastest. */
  public static JellySerde<RdfBatch> batch(Map<?, ?> settings) {
    return new BatchSerde().configured(settings);
  }

  /** For {@link RdfBatch}, without shared tables. */
  public static JellySerde<RdfBatch> batch() {
    return new BatchSerde();
  }

  /** For {@link Graph}. It refuses to read a record with named graphs. */
  public static JellySerde<Graph> graph(Map<?, ?> settings) {
    return new GraphSerde().configured(settings);
  }

  /** For {@link Graph}, without shared tables. */
  public static JellySerde<Graph> graph() {
    return new GraphSerde();
  }

  /** For {@link DatasetGraph}. */
  public static JellySerde<DatasetGraph> dataset(Map<?, ?> settings) {
    return new DatasetSerde().configured(settings);
  }

  /** For {@link DatasetGraph}, without shared tables. */
  public static JellySerde<DatasetGraph> dataset() {
    return new DatasetSerde();
  }

  /** The serde for {@link RdfBatch}. */
  public static final class BatchSerde extends JellySerde<RdfBatch> {
    public BatchSerde() {
      super(Function.identity(), Function.identity());
    }
  }

  /** The serde for {@link Graph}. */
  public static final class GraphSerde extends JellySerde<Graph> {
    public GraphSerde() {
      super(RdfBatch::of, RdfBatch::toGraph);
    }
  }

  /** The serde for {@link DatasetGraph}. */
  public static final class DatasetSerde extends JellySerde<DatasetGraph> {
    public DatasetSerde() {
      super(RdfBatch::of, RdfBatch::toDataset);
    }
  }
}
