package io.github.jellykafka.benchmarks.connect;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.connect.FileJobs.Variant;
import io.github.jellykafka.benchmarks.release.Release;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.connect.transforms.MatchAsk;
import io.github.jellykafka.connect.transforms.MatchVocabulary;
import io.github.jellykafka.connect.transforms.SetGraph;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;

/** A Jelly file through a topic into a file, with a transform in the sink. */
public final class TransformsSuite implements Suite {
  private static final int STATEMENTS = 2_000_000;
  private static final int ROUNDS = 2;
  private static final String ABSENT = "http://www.example.org/absent#";
  private static final String GRAPH = "https://example.org/graph";

  @Override
  public void run(Setting setting, Report report) throws IOException {
    InputFiles input = InputFiles.write(setting, setting.datasets(), setting.scaled(STATEMENTS));
    Figures speed = new Figures();
    measure(setting, input, "jelly-kafka", setting.checkout(), speed);
    Optional<Release> release = setting.release(report);
    if (release.isPresent()) {
      measure(setting, input, Release.NAME, release.get().home(), speed);
    }
    report.add(
        speed.table("Million statements a second, from file to file"),
        "The ASK makes Jena nodes. On the other rows only " + Release.NAME + " makes them.");
  }

  private static void measure(
      Setting setting, InputFiles input, String version, Path home, Figures speed)
      throws IOException {
    try (Plant plant = Plant.of(setting, Worker.Mode.STANDALONE, home)) {
      FileJobs jobs = new FileJobs(setting, plant);
      // Round -1 warms up.
      for (int round = -1; round < setting.rounds(ROUNDS); round++) {
        for (Map.Entry<String, Variant> variant : variants().entrySet()) {
          long nanos = jobs.connect(input, RdfSyntax.JELLY, variant.getValue()).nanos();
          if (round >= 0) {
            speed.addRate(variant.getKey(), version, "", input.statements(), nanos);
          }
        }
      }
    }
  }

  private static Map<String, Variant> variants() {
    Map<String, Variant> all = new LinkedHashMap<>();
    all.put("no transform", Variant.PLAIN);
    all.put("MatchVocabulary, no match", dropIf(MatchVocabulary.class, "prefixes", ABSENT));
    Map<String, String> setGraph =
        Map.of(
            "transforms",
            "it",
            "transforms.it.type",
            SetGraph.class.getName(),
            "transforms.it.graph",
            GRAPH);
    all.put("SetGraph", new Variant(Map.of(), setGraph, NodeFactory.createURI(GRAPH)));
    all.put(
        "MatchAsk, no match", dropIf(MatchAsk.class, "query", "ASK { ?s <" + ABSENT + "p> ?o }"));
    return all;
  }

  /** Drops the records that match. None does, so each is searched to its end and arrives. */
  private static Variant dropIf(Class<?> predicate, String setting, String value) {
    return new Variant(
        Map.of(),
        Map.of(
            "predicates",
            "test",
            "predicates.test.type",
            predicate.getName(),
            "predicates.test." + setting,
            value,
            "transforms",
            "drop",
            "transforms.drop.type",
            "org.apache.kafka.connect.transforms.Filter",
            "transforms.drop.predicate",
            "test"),
        Quad.defaultGraphIRI);
  }
}
