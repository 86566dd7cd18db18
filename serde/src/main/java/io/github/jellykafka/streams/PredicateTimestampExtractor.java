package io.github.jellykafka.streams;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.RdfCursor;
import io.github.jellykafka.codec.RdfTerm;
import io.github.jellykafka.functions.Terms;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.vocabulary.XSD;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.Configurable;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.streams.errors.StreamsException;
import org.apache.kafka.streams.processor.FailOnInvalidTimestamp;
import org.apache.kafka.streams.processor.TimestampExtractor;
import org.jspecify.annotations.Nullable;

/**
 * Takes a record's time from the object of a predicate, such as {@code sosa:resultTime}: an {@code
 * xsd:dateTime}, an {@code xsd:date}, or an {@code xsd:long} or {@code xsd:integer} of milliseconds
 * since 1970. Of several, the latest counts. A record with none keeps its Kafka timestamp.
 */
public final class PredicateTimestampExtractor implements TimestampExtractor, Configurable {
  private static final TimestampExtractor KAFKA_TIME = new FailOnInvalidTimestamp();

  private @Nullable Node predicate;
  private boolean lenient;

  /** For {@code default.timestamp.extractor}, with the settings of {@link JellyStreamsConfig}. */
  public PredicateTimestampExtractor() {}

  /** For {@code Consumed.withTimestampExtractor}. */
  public PredicateTimestampExtractor(String predicateIri) {
    this.predicate = NodeFactory.createURI(predicateIri);
  }

  /** Like this one, but it ignores an object that is not a time, or is before 1970. */
  public PredicateTimestampExtractor lenient() {
    PredicateTimestampExtractor copy = new PredicateTimestampExtractor(predicate().getURI());
    copy.lenient = true;
    return copy;
  }

  @Override
  public void configure(Map<String, ?> settings) {
    AbstractConfig config = new AbstractConfig(JellyStreamsConfig.definition(), settings, false);
    String iri = config.getString(JellyStreamsConfig.TIMESTAMP_PREDICATE);
    predicate = iri == null ? predicate() : NodeFactory.createURI(iri);
    lenient = config.getBoolean(JellyStreamsConfig.TIMESTAMP_LENIENT);
  }

  @Override
  public long extract(ConsumerRecord<Object, Object> record, long partitionTime) {
    long latest = -1;
    for (RdfCursor times = matching(record.value(), predicate()).cursor(); times.next(); ) {
      RdfTerm object = times.object();
      long time = millis(object);
      // Streams would drop a record with a negative time, and only log it.
      if (time < 0 && !lenient) {
        throw new StreamsException(
            "Topic %s, partition %d, offset %d: <%s> has the object %s, which is no time from 1970 on"
                .formatted(
                    record.topic(),
                    record.partition(),
                    record.offset(),
                    predicate().getURI(),
                    StringUtils.abbreviate(object.toString(), 200)));
      }
      latest = Math.max(latest, time);
    }
    return latest >= 0 ? latest : KAFKA_TIME.extract(record, partitionTime);
  }

  private Node predicate() {
    if (predicate == null) {
      throw new ConfigException(
          "PredicateTimestampExtractor needs " + JellyStreamsConfig.TIMESTAMP_PREDICATE);
    }
    return predicate;
  }

  private static RdfBatch matching(@Nullable Object value, Node predicate) {
    if (value instanceof RdfBatch batch) {
      return batch.matching(Node.ANY, Node.ANY, predicate, Node.ANY);
    }
    DatasetGraph dataset =
        value instanceof Graph graph
            ? DatasetGraphFactory.wrap(graph)
            : value instanceof DatasetGraph given ? given : DatasetGraphFactory.empty();
    return RdfBatch.of(Iter.toList(dataset.find(Node.ANY, Node.ANY, predicate, Node.ANY)));
  }

  /** Negative for what is not a time. */
  private static long millis(RdfTerm object) {
    if (object.kind() != RdfTerm.Kind.LITERAL) {
      return -1;
    }
    String text = object.text();
    String datatype = object.datatype();
    try {
      return datatype.equals(XSD.xlong.getURI()) || datatype.equals(XSD.integer.getURI())
          ? Long.parseLong(text)
          : Terms.epochMillis(text);
    } catch (IllegalArgumentException e) {
      return -1;
    }
  }
}
