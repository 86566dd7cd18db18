package io.github.jellykafka.it.sparql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Project;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.it.sparql.Mask.Hides;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What must hold on every store. The tests of one store share it, and keep to their own graphs.
 * Those that are only about the store's ways run on one kind of worker, to keep the build short.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class StoreContract {
  /** Terms that have broken other tools, in forms that no store normalises. */
  private static final String AWKWARD =
      """
      <urn:ex:é?a=b&c+d#e> {
        :s :p 'cr\\r lf\\n tab\\t \\\\\\u00750041 \\\\ "quoted" } ; DROP ALL # é😀', '', 'chat'@fr, 42, 1.5, true,
            '2024-01-02T03:04:05.123Z'^^xsd:dateTime, 'x'^^:custom, <http://example.org/é😀%20> ;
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

  /** What all stores but one can hold, as TriG. */
  String fineDetail() {
    return ":fine { :s :p 'control \\u0001', '2024-01-02T03:04:05.123456Z'^^xsd:dateTime }";
  }

  /** Objects, in Turtle, that this store changes when they come in an update or an upload. */
  abstract List<String> changedValues();

  /** Whether the real datasets hold such values. */
  boolean changesRealData() {
    return false;
  }

  /** The ways to write to this store: true for the Graph Store Protocol. */
  List<Boolean> protocols() {
    return List.of(true, false);
  }

  /** Not before all tests: a skip there would leave no count and no reason in the reports. */
  @BeforeEach
  void startStoreOnce() throws IOException {
    if (store == null) {
      store = start();
    }
  }

  @AfterAll
  void stopStore() throws Exception {
    if (store != null) {
      store.close();
    }
  }

  @ParameterizedTest
  @MethodSource("protocols")
  @OnBothWorkers
  void fileToStoreToFileIsIsomorphic(boolean graphStore) throws IOException {
    empty();
    String chain =
        IntStream.range(0, 1500)
            .mapToObj(i -> "_:n%d :next _:n%d ; :number %1$d .\n".formatted(i, i + 1))
            .collect(Collectors.joining());
    Path file =
        Files.writeString(
            folder.resolve("in.trig"),
            Flows.PREFIXES + AWKWARD + fineDetail() + extras() + ":chain {" + chain + "}");

    Flows.drain(
        Flows.sparqlSink(
            store.sink(graphStore),
            Flows.publish(file, 2, "record.max.statements=700"),
            "sparql.batch.bytes=100000"));

    Rdf.assertIsomorphic(Rdf.read(file), Flows.throughFile(Flows.export(store), folder));
  }

  /** With {@code -Dsparql.lines=1000000}, the datasets whole. */
  @Test
  @OnBothWorkers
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

    Flows.drain(
        Flows.sparqlSink(
            store.sink(true),
            Flows.publish(file, 1, "graph=urn:ex:real"),
            "sparql.changed.values=" + (changesRealData() ? "accept" : "refuse")));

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
  @OnBothWorkers
  void anIncrementalSourceLosesNothingOnTies() {
    String at = " :at '2024-01-01T10:00:00.125Z'^^xsd:dateTime . ";
    String many =
        IntStream.range(0, 150).mapToObj(i -> ":e" + i + at).collect(Collectors.joining());
    load(true, ":events { :early :at '2023-01-01T00:00:00.125Z'^^xsd:dateTime . " + many + "}");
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
            Flows.trig(":early :at '2023-01-01T00:00:00.125Z'^^xsd:dateTime ."));
  }

  /** With {@code -Dsparql.value.rounds=300}, thousands of random values. */
  @ParameterizedTest
  @MethodSource("protocols")
  void aValueComesBackAsItWasOrIsABadRecord(boolean graphStore) {
    List<String> values = new ArrayList<>(EdgeValues.ORDINARY);
    values.addAll(changedValues());
    values.addAll(EdgeValues.unusual(Integer.getInteger("sparql.value.rounds", 5)));

    Fates fates = fatesOf(values, graphStore);

    assertThat(fates.changed).isEmpty();
    assertThat(fates.refused).doesNotContainAnyElementsOf(EdgeValues.ORDINARY);
  }

  @Test
  void theValuesThatAreRefusedDoChangeOnceTheyAreAccepted() {
    List<String> values = new ArrayList<>(changedValues());
    values.add("'unchanged'");
    Set<String> changed = new HashSet<>();
    for (boolean graphStore : protocols()) {
      changed.addAll(fatesOf(values, graphStore, "sparql.changed.values=accept").changed.keySet());
    }
    assertThat(changed).containsExactlyInAnyOrderElementsOf(changedValues());
  }

  /**
   * @param changed the values that the store changed or lost, with what it holds in their place
   * @param refused those in the dead-letter queue
   */
  private record Fates(Map<String, List<Node>> changed, Set<String> refused) {}

  /** Sends each value in a record of its own, and reads the store. */
  private Fates fatesOf(List<String> values, boolean graphStore, String... more) {
    String topic = Topics.shared().create("sparql-values", 1);
    String deadLetters = Topics.shared().create("sparql-dead", 1);
    String graph = "sparql.graph=urn:ex:" + topic;
    List<String> statements =
        IntStream.range(0, values.size())
            .mapToObj(i -> ":s%d :p %s .".formatted(i, values.get(i)))
            .toList();
    Topics.shared()
        .send(
            IntStream.range(0, values.size())
                .mapToObj(i -> Flows.record(topic, values.get(i), statements.get(i)))
                .toList());
    Map<String, String> settings = Flows.sparqlSink(store.sink(graphStore), topic, more);
    settings.put("errors.tolerance", "all");
    settings.put("errors.deadletterqueue.topic.name", deadLetters);
    settings.put("sparql.retry.backoff.ms", "1");
    Flows.drain(Flows.sparqlSink(settings, topic, graph));

    Fates fates = new Fates(new HashMap<>(), new HashSet<>());
    Topics.shared().read(deadLetters).forEach(it -> fates.refused.add(new String(it.key(), UTF_8)));
    List<Quad> all = read(graph);
    for (int i = 0; i < values.size(); i++) {
      Quad sent = Flows.trig(statements.get(i)).get(0);
      List<Node> stored =
          all.stream()
              .filter(quad -> quad.getSubject().equals(sent.getSubject()))
              .map(Quad::getObject)
              .toList();
      boolean right =
          fates.refused.contains(values.get(i))
              ? stored.isEmpty()
              : stored.size() == 1 && EdgeValues.sameValue(sent.getObject(), stored.get(0));
      if (!right) {
        fates.changed.put(values.get(i), stored);
      }
    }
    return fates;
  }

  @Test
  void aProxyAndAWrongTypeChangeNothing() throws Exception {
    empty();
    String kept = ":kept { :s :p 'both' } :replaced { :s :p 'new' } ";
    String wrongType = "sparql.store.type=neptune";
    try (RealStore masked = Mask.over(store, Hides.NOTHING_MORE)) {
      send(
          masked.sink(true),
          null,
          ":kept { :s :p 'both' } :replaced { :s :p 'both' } :dropped { :s :p 'both' }",
          wrongType);
      String topic = Topics.shared().create("sparql-masked", 1);
      Topics.shared()
          .send(
              List.of(
                  Flows.record(topic, "urn:ex:replaced", ":s :p 'new' ."),
                  Flows.record(topic, "urn:ex:dropped", null)));
      Flows.drain(Flows.sparqlSink(masked.sink(true), topic, "sparql.mode=replace", wrongType));

      Rdf.assertIsomorphic(Flows.trig(kept), Flows.statementsOf(Flows.export(masked, wrongType)));
    }
  }

  @Test
  void aGraphStoreUrlThatLosesTheGraphGetsNoWrite() throws Exception {
    empty();
    String data = ":a { :s :p 1 } :b { :s :p 2 }";
    load(true, data);
    try (RealStore masked = Mask.over(store, Hides.QUERY_STRINGS)) {
      Map<String, String> sink = new HashMap<>(store.login());
      sink.put(
          "sparql.graph.store.url",
          Objects.requireNonNullElse(masked.graphStoreUrl(), masked.updateUrl()));

      assertThat(failureOf(sink, "urn:ex:a", ":s :p 3 .")).contains("Nothing was written");
    }
    assertHolds(data);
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
    send(store.sink(graphStore), null, trig, more);
  }

  /** Has a sink write one record, which is a tombstone if there is no text. */
  static void send(Map<String, String> sink, String key, String trig, String... more) {
    Flows.drain(Flows.sparqlSink(sink, topicWith(key, trig), more));
  }

  static void replace(Map<String, String> sink, String key, String trig) {
    send(sink, key, trig, "sparql.mode=replace");
  }

  /** What a sink fails with on one record. Its mode is replace unless a setting says otherwise. */
  static String failureOf(Map<String, String> sink, String key, String trig, String... more) {
    Map<String, String> settings = Flows.sparqlSink(sink, topicWith(key, trig), more);
    settings.putIfAbsent("sparql.mode", "replace");
    try (Deployed connector = Deployed.connector(settings)) {
      return connector.awaitFailure();
    }
  }

  private static String topicWith(String key, String trig) {
    String topic = Topics.shared().create("sparql-load", 1);
    Topics.shared().send(List.of(Flows.record(topic, key, trig)));
    return topic;
  }

  void assertHolds(String trig) {
    Rdf.assertIsomorphic(Flows.trig(trig), read());
  }

  List<Quad> read(String... settings) {
    return Flows.statementsOf(Flows.export(store, settings));
  }
}
