package io.github.jellykafka.benchmarks.connect;

import static io.github.jellykafka.rdf.RdfSyntax.JELLY;
import static io.github.jellykafka.rdf.RdfSyntax.NTRIPLES;
import static io.github.jellykafka.rdf.RdfSyntax.TURTLE;

import io.github.jellykafka.benchmarks.connect.FileJobs.Variant;
import io.github.jellykafka.benchmarks.release.Release;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.util.Map;
import org.apache.jena.sparql.core.Quad;

/** A row of {@link FilesSuite}: one way from a file in some syntax to another file. */
record FileJob(Way way, RdfSyntax syntax) {
  private static final Map<String, String> CONNECT_DEFAULTS =
      Map.of(
          "enable.idempotence", "false",
          "max.in.flight.requests.per.connection", "1",
          "batch.size", "16384",
          "linger.ms", "5",
          "compression.type", "none",
          "send.buffer.bytes", "131072");
  private static final Map<RdfSyntax, String> NAMES =
      Map.of(JELLY, "Jelly", NTRIPLES, "N-Triples", TURTLE, "Turtle");

  enum Way {
    STANDALONE,
    DISTRIBUTED,
    RELEASE,
    PRODUCER_DEFAULTS,
    PEER,
    CONVERT
  }

  FileJobs.Cost run(FileJobs jobs, InputFiles input) throws IOException {
    return switch (way) {
      case STANDALONE, DISTRIBUTED, RELEASE -> jobs.connect(input, syntax, Variant.PLAIN);
      case PRODUCER_DEFAULTS ->
          jobs.connect(
              input, syntax, new Variant(CONNECT_DEFAULTS, Map.of(), Quad.defaultGraphIRI));
      case PEER -> jobs.direct(input, syntax);
      case CONVERT -> jobs.convert(input, syntax);
    };
  }

  /** Whether it takes so long that it runs only in some rounds. */
  boolean isSlow() {
    return switch (way) {
      case STANDALONE, DISTRIBUTED -> false;
      case RELEASE, PEER -> syntax != JELLY;
      case PRODUCER_DEFAULTS, CONVERT -> true;
    };
  }

  @Override
  public String toString() {
    String name = NAMES.get(syntax);
    return switch (way) {
      case STANDALONE -> "Connect, " + name;
      case DISTRIBUTED -> "Connect, distributed, " + name;
      case RELEASE -> Release.NAME + ", Connect, " + name;
      case PRODUCER_DEFAULTS -> "Connect with its own producer settings, " + name;
      case PEER -> syntax == JELLY ? "Jelly-JVM, no Kafka" : "Jena " + name + ", no Kafka";
      case CONVERT -> "convert, " + name + (syntax == JELLY ? " to N-Triples" : " to Jelly");
    };
  }
}
