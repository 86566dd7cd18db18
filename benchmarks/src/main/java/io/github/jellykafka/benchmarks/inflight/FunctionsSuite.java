package io.github.jellykafka.benchmarks.inflight;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.codec.Pass;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.functions.AskFilter;
import io.github.jellykafka.functions.Construct;
import io.github.jellykafka.functions.GraphSetter;
import io.github.jellykafka.functions.Grouping;
import io.github.jellykafka.functions.HeaderFilter;
import io.github.jellykafka.functions.JsonMapping;
import io.github.jellykafka.functions.Select;
import io.github.jellykafka.functions.ShapeValidator;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;

/** Each filter and transform by itself, on small and on large records. */
public final class FunctionsSuite implements Suite {
  private static final List<Integer> SIZES = List.of(10, 1000);
  private static final int STATEMENTS = 50_000;
  private static final int WARM_UP_ROUNDS = 6;
  private static final int ROUNDS = 5;

  private static final String PREFIX = "PREFIX : <" + Readings.NAMESPACE + "> ";
  private static final String PATTERN = "{ ?reading :sensor ?sensor ; :value ?value }";
  private static final String SHAPES =
      """
      PREFIX sh: <http://www.w3.org/ns/shacl#> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
      :Shape a sh:NodeShape ; sh:targetClass :Reading ;
        sh:property [ sh:path :sensor ; sh:minCount 1 ; sh:nodeKind sh:IRI ] ,
                    [ sh:path :value ; sh:maxCount 1 ; sh:datatype xsd:integer ] .
      """;

  @Override
  public void run(Setting setting, Report report) {
    Map<String, Predicate<Readings>> functions = functions();
    Figures micros = new Figures();
    for (int size : SIZES) {
      List<Readings> records =
          IntStream.range(0, Math.max(1, setting.scaled(STATEMENTS) / size))
              .mapToObj(number -> Readings.of(number, size))
              .toList();
      for (int round = -setting.rounds(WARM_UP_ROUNDS); round < setting.rounds(ROUNDS); round++) {
        for (Map.Entry<String, Predicate<Readings>> function : functions.entrySet()) {
          Figures figures = round < 0 ? new Figures() : micros;
          figures.add(function.getKey(), "quads " + size, "", micros(function, records));
          List<Readings> decoded = records.stream().map(Readings::decoded).toList();
          figures.add(function.getKey(), "decoded " + size, "", micros(function, decoded));
        }
      }
    }
    report.add(
        micros.table("Microseconds per record, by its origin and its statements"),
        "A batch of quads has its Jena nodes already. For a decoded one only the queries, SHACL and JSON make any.");
  }

  private static double micros(
      Map.Entry<String, Predicate<Readings>> function, List<Readings> records) {
    Pass pass = Pass.of(() -> apply(function.getKey(), function.getValue(), records));
    return (double) pass.nanos() / 1e3 / records.size();
  }

  private static void apply(String name, Predicate<Readings> function, List<Readings> records) {
    for (Readings record : records) {
      if (!function.test(record)) {
        throw new IllegalStateException("Wrong result from: " + name);
      }
    }
  }

  /** Each applies a function and says whether the result is right. Filters get their worst case. */
  private static Map<String, Predicate<Readings>> functions() {
    HeaderFilter header = FilterCostSuite.HEADER;
    Headers headers = new RecordHeaders(FilterCostSuite.HEADERS);
    AskFilter ask = new AskFilter(PREFIX + "ASK { ?reading :value ?value FILTER (?value > 40) }");
    Construct construct = new Construct(PREFIX + "CONSTRUCT { ?sensor :took ?reading } " + PATTERN);
    Select select = new Select(PREFIX + "SELECT ?sensor ?value " + PATTERN);
    GraphSetter graph = GraphSetter.named(Readings.NAMESPACE + "graph");
    ShapeValidator shapes =
        new ShapeValidator(RdfInput.of(RdfSyntax.TURTLE).read(PREFIX + SHAPES).toGraph());
    JsonMapping json = new JsonMapping(Readings.CONTEXT);

    Map<String, Predicate<Readings>> all = new LinkedHashMap<>();
    all.put("Header filter", in -> header.test(headers));
    all.put("Vocabulary filter, no match", in -> !FilterCostSuite.VOCABULARY.test(in.batch()));
    all.put("ASK filter, no match", in -> !ask.test(in.batch()));
    all.put("CONSTRUCT", in -> construct.apply(in.batch()).size() == in.count());
    all.put("SELECT", in -> select.apply(in.batch()).size() == in.count());
    all.put("Set the graph", in -> graph.apply(in.batch()).hasNamedGraphs());
    all.put("Key by subject", in -> Grouping.SUBJECT.keyOf(in.batch()) != null);
    all.put("Key by graph", in -> Grouping.GRAPH.keyOf(in.batch()) != null);
    all.put("Split by subject", in -> Grouping.SUBJECT.split(in.batch()).size() == in.count());
    all.put("Split by graph", in -> Grouping.GRAPH.split(in.batch()).size() == 1);
    all.put("SHACL validation", in -> shapes.test(in.batch()));
    all.put("JSON to RDF", in -> json.apply(in.json()).size() == in.batch().size());
    return all;
  }
}
