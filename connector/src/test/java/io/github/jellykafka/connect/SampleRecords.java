package io.github.jellykafka.connect;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.source.SourceRecord;

/** Statements and records for the tests of the converter and the transforms. */
public final class SampleRecords {
  public static final String NS = "http://example.org/";
  public static final String PREFIXES =
      """
      PREFIX : <http://example.org/>
      PREFIX sh: <http://www.w3.org/ns/shacl#>
      PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
      """;

  private SampleRecords() {}

  /** TriG with its blank node labels as written, and no prefixes in the result. */
  public static RdfBatch batch(String trig) {
    return RdfBatch.of(RdfInput.of(RdfSyntax.TRIG).keepingLabels().read(PREFIXES + trig).quads());
  }

  /** Enough of these make a writer learn shared tables. */
  public static RdfBatch reading(int n) {
    return batch(
        """
        :reading%1$d a :Observation ; :madeBySensor :sensor%2$d ; :observedProperty :temperature ;
          :hasFeatureOfInterest :room%2$d ; :hasResult _:result%1$d .
        _:result%1$d a :Quantity ; :value %1$d ; :unit :celsius .
        """
            .formatted(n, n % 5));
  }

  /** The record at offset 7 of partition 1 of the topic t. */
  public static SinkRecord sinkRecord(Schema schema, Object value) {
    return new SinkRecord("t", 1, Schema.STRING_SCHEMA, "the key", schema, value, 7);
  }

  public static SinkRecord sinkRecord(String trig) {
    return sinkRecord(RdfValues.SCHEMA, RdfValues.toConnect(batch(trig)));
  }

  /** A record that keeps its value, which a source's own lets go of at the next poll. */
  public static SourceRecord copyOf(SourceRecord record) {
    return record.newRecord(
        record.topic(),
        null,
        record.keySchema(),
        record.key(),
        record.valueSchema(),
        record.value(),
        null);
  }
}
