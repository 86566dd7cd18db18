package io.github.jellykafka.streams;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.functions.Grouping;
import io.github.jellykafka.functions.Select;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.jena.graph.Node;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.kstream.KeyValueMapper;
import org.apache.kafka.streams.kstream.Predicate;
import org.apache.kafka.streams.kstream.ValueMapper;
import org.apache.kafka.streams.processor.api.ContextualFixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyProcessorSupplier;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;
import org.jspecify.annotations.Nullable;

/**
 * Fits the classes of {@link io.github.jellykafka.functions} to the operators of a {@code KStream}.
 * A tombstone has no statements to judge or change, so it passes through as it is.
 */
public final class RdfFunctions {
  private RdfFunctions() {}

  /** For {@code filter}: keeps the records that match, and tombstones. */
  public static <K> Predicate<K, RdfBatch> keep(java.util.function.Predicate<RdfBatch> filter) {
    return (key, batch) -> batch == null || filter.test(batch);
  }

  /** For {@code processValues}: keeps the records whose headers match. */
  public static <K, V> FixedKeyProcessorSupplier<K, V, V> keepByHeaders(
      java.util.function.Predicate<Headers> filter) {
    return () ->
        new ContextualFixedKeyProcessor<>() {
          @Override
          public void process(FixedKeyRecord<K, V> record) {
            if (filter.test(record.headers())) {
              context().forward(record);
            }
          }
        };
  }

  /** For {@code mapValues}: rewrites, validates or converts each value. */
  public static <V> ValueMapper<V, RdfBatch> rewrite(Function<V, RdfBatch> function) {
    return value -> value == null ? null : function.apply(value);
  }

  /** For {@code flatMapValues}: a record for each row of the query. A tombstone has no rows. */
  public static ValueMapper<RdfBatch, List<Map<String, Node>>> rows(Select select) {
    return batch -> batch == null ? List.of() : select.apply(batch);
  }

  /** For {@code selectKey} and {@code groupBy}. A tombstone or empty record keeps a string key. */
  public static <K> KeyValueMapper<K, RdfBatch, String> keyBy(Grouping grouping) {
    return (key, batch) -> isEmpty(batch) ? asText(key) : grouping.keyOf(batch);
  }

  /** For {@code flatMap}: a record for each subject or graph, with that as its key. */
  public static <K> KeyValueMapper<K, RdfBatch, List<KeyValue<String, RdfBatch>>> splitBy(
      Grouping grouping) {
    return (key, batch) ->
        isEmpty(batch)
            ? List.of(KeyValue.pair(asText(key), batch))
            : grouping.split(batch).stream()
                .map(part -> KeyValue.pair(part.key(), part.batch()))
                .toList();
  }

  private static boolean isEmpty(@Nullable RdfBatch batch) {
    return batch == null || batch.size() == 0;
  }

  private static @Nullable String asText(@Nullable Object key) {
    return key instanceof String text ? text : null;
  }
}
