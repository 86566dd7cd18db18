package io.github.jellykafka.benchmarks.inflight;

import io.github.jellykafka.benchmarks.formats.Formats;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Made-up sensor readings of five statements each, as RDF and as JSON. Queries, shapes and contexts
 * need a vocabulary that is known.
 */
record Readings(RdfBatch batch, String json, int count) {
  static final String NAMESPACE = "https://example.org/";
  static final int STATEMENTS_EACH = 5;
  static final String CONTEXT =
      """
      {"@vocab": "https://example.org/", "id": "@id", "type": "@type", "sensor": {"@type": "@id"},
       "time": {"@type": "http://www.w3.org/2001/XMLSchema#dateTime"}}
      """;

  /** A record of so many Jena quads, with readings that no other record has. */
  static Readings of(int record, int statements) {
    int count = statements / STATEMENTS_EACH;
    StringBuilder turtle = new StringBuilder("PREFIX : <" + NAMESPACE + ">\n");
    List<String> objects = new ArrayList<>();
    for (int id = record * count; id < (record + 1) * count; id++) {
      Object[] fields = {id, id % 50, Instant.EPOCH.plusSeconds(id), id % 40};
      turtle.append(
          """
          :r%s a :Reading ; :sensor :s%s ;
            :time "%s"^^<http://www.w3.org/2001/XMLSchema#dateTime> ; :value %s ; :unit "Cel" .
          """
              .formatted(fields));
      objects.add(
          """
          {"id": "https://example.org/r%s", "type": "Reading", "sensor": "https://example.org/s%s",
           "time": "%s", "value": %s, "unit": "Cel"}
          """
              .formatted(fields));
    }
    RdfBatch parsed = RdfInput.of(RdfSyntax.TURTLE).read(turtle.toString());
    return new Readings(RdfBatch.of(parsed.quads(), parsed.prefixes()), objects.toString(), count);
  }

  /** The same with a batch that is fresh from a record, and so has no Jena nodes. */
  Readings decoded() {
    byte[] record = Formats.ours(Map.of()).writer().write(batch);
    return new Readings(Formats.batchReader(Map.of()).apply(record), json, count);
  }
}
