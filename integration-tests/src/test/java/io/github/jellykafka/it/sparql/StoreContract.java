package io.github.jellykafka.it.sparql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.BlankNodes;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Project;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold on every store. The tests of one store share it, and keep to their own graphs. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@OnBothWorkers
abstract class StoreContract {
  /** Terms that have broken other tools, in forms that no store normalises. */
  private static final String AWKWARD =
      """
      <urn:ex:é?a=b&c+d#e> {
        :s :p 'cr\\r lf\\n tab\\t \\\\\\u00750041 \\\\ "quoted" } ; DROP ALL # é😀 \\u0001', '', 'chat'@fr, 42, 1.5, true,
            '2024-01-02T03:04:05.123456Z'^^xsd:dateTime, 'x'^^:custom, <http://example.org/é😀%20> ;
           :list (1 2 (3)) ; :shared _:shared .
      }
      :other { _:shared :p _:shared . }
      _:graph { :s :p _:graph }
      """;

  private static final List<String> DATASETS =
      List.of(
          "nanopubs.nq",
          "cell-ontology.nt",
          "stw-thesaurus.nt",
          "aragon-budget-cube.nt",
          "smart-home-sosa.nt",
          "assist-iot-weather.nt");

  RealStore store;
  @TempDir Path folder;

  abstract RealStore start() throws IOException;

  /** What this store can hold beyond what all can, as TriG. */
  abstract String extras();

  @BeforeAll
  void startStore() throws IOException {
    store = start();
  }

  @AfterAll
  void stopStore() throws Exception {
    if (store != null) {
      store.close();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void fileToStoreToFileIsIsomorphic(boolean graphStore) throws IOException {
    empty();
    String chain =
        IntStream.range(0, 1500)
            .mapToObj(i -> "_:n%d :next _:n%d ; :number %1$d .\n".formatted(i, i + 1))
            .collect(Collectors.joining());
    Path file =
        Files.writeString(
            folder.resolve("in.trig"),
            Flows.PREFIXES + AWKWARD + extras() + ":chain {" + chain + "}");

    Flows.drain(
        Flows.sparqlSink(
            store.sink(graphStore),
            Flows.publish(file, 2, "record.max.statements=700"),
            "sparql.batch.bytes=100000"));

    Rdf.assertIsomorphic(Rdf.read(file), Flows.throughFile(Flows.export(store), folder));
  }

  /** With {@code -Dsparql.lines=1000000}, the datasets whole. */
  @Test
  void realDataComesBack() throws IOException {
    empty();
    Path file = folder.resolve("real.nq");
    try (Writer out = Files.newBufferedWriter(file)) {
      for (String name : DATASETS) {
        try (InputStream in =
                new GZIPInputStream(
                    Files.newInputStream(Project.reference("data/" + name + ".gz")));
            BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8))) {
          for (String line :
              lines.lines().limit(Integer.getInteger("sparql.lines", 800)).toList()) {
            out.write(line + "\n");
          }
        }
      }
    }

    Flows.drain(Flows.sparqlSink(store.sink(true), Flows.publish(file, 1, "graph=urn:ex:real")));

    Node graph = NodeFactory.createURI("urn:ex:real");
    List<Quad> sent =
        Rdf.read(file).stream()
            .map(quad -> quad.isDefaultGraph() ? Quad.create(graph, quad.asTriple()) : quad)
            .toList();
    Rdf.assertIsomorphic(
        normalised(sent), normalised(Flows.throughFile(Flows.export(store), folder)));
  }

  /** The statements without the differences that this store does not keep. */
  List<Quad> normalised(List<Quad> quads) {
    return quads.stream().map(quad -> BlankNodes.mapTerms(quad, StoreContract::byValue)).toList();
  }

  private static Node byValue(Node term) {
    NodeValue value = NodeValue.makeNode(term);
    if (value.isFloat() && !value.isDecimal()) {
      return NodeValue.makeFloat(value.getFloat()).asNode();
    }
    if (value.isNumber()) {
      return NodeValue.makeDouble(
              Double.parseDouble(String.format(Locale.ROOT, "%.13e", value.getDouble())))
          .asNode();
    }
    if (value.isDateTime()) {
      return NodeFactory.createLiteralDT(
          Long.toString(value.getDateTime().toGregorianCalendar().getTimeInMillis()),
          XSDDatatype.XSDdateTime);
    }
    return term;
  }

  @Test
  void anIncrementalSourceLosesNothingOnTies() {
    String at = " :at '2024-01-01T10:00:00.125Z'^^xsd:dateTime . ";
    String many =
        IntStream.range(0, 150).mapToObj(i -> ":e" + i + at).collect(Collectors.joining());
    load(true, ":events { :early :at '2023-01-01T00:00:00Z'^^xsd:dateTime . " + many + "}");
    String topic = Topics.shared().create("sparql-changes", 1);
    Map<String, String> settings =
        Flows.sparqlSource(
            store,
            topic,
            "sparql.graph=urn:ex:events",
            "sparql.query=CONSTRUCT WHERE { ?s <urn:ex:at> ?t }",
            "sparql.watermark.variable=t",
            "sparql.interval.ms=200");

    try (Deployed source = Deployed.connector(settings)) {
      source.await(() -> Flows.statementsOf(topic).size() >= 151);
      load(false, ":events { :late" + at + "}");
      source.await(() -> Flows.statementsOf(topic).containsAll(Flows.trig(":late" + at)));
    }

    assertThat(Flows.statementsOf(topic))
        .hasSize(2 * 151)
        .containsOnlyOnceElementsOf(
            Flows.trig(":early :at '2023-01-01T00:00:00Z'^^xsd:dateTime ."));
  }

  /** Drops every graph, by the keys of an export. */
  void empty() {
    String topic = Topics.shared().create("sparql-drop", 1);
    Topics.shared()
        .send(
            Topics.shared().read(Flows.export(store)).stream()
                .filter(record -> record.key() != null)
                .map(record -> new ProducerRecord<byte[], byte[]>(topic, record.key(), null))
                .toList());
    Flows.drain(Flows.sparqlSink(store.sink(true), topic, "sparql.mode=replace"));
  }

  /** Loads statements from one record. */
  void load(boolean graphStore, String trig, String... more) {
    String topic = Topics.shared().create("sparql-load", 1);
    Topics.shared().send(List.of(Flows.record(topic, null, trig)));
    Flows.drain(Flows.sparqlSink(store.sink(graphStore), topic, more));
  }

  List<Quad> read(String... settings) {
    return Flows.statementsOf(Flows.export(store, settings));
  }
}
