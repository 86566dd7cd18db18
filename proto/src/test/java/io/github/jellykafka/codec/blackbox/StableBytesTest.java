package io.github.jellykafka.codec.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.GraphMemFactory;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.TextDirection;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Keys and joins compare standalone bytes across releases. The digests are of what release 0.1
 * writes for these batches, so neither may change.
 */
class StableBytesTest {
  private final Random random = new Random(5);

  @Test
  void standaloneRecordsAreThoseOfTheFirstRelease() throws Exception {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    JellyOptions largest = JellyOptions.columns();
    for (JellyOptions options :
        List.of(largest, largest.withTables(128, 4, 32), largest.withTables(4096, 0, 32))) {
      RecordEncoder encoder = new RecordEncoder(options);
      for (int i = 0; i < 1_000; i++) {
        digest.update(encoder.encode(batch(random.nextInt(i % 10 == 0 ? 400 : 25))));
      }
    }
    assertThat(HexFormat.of().formatHex(digest.digest()))
        .isEqualTo("813e0d8b299e20ef841f64646ce067baa4adfa024e2d4da7cb26ed8e9b29020c");
  }

  /** Sorting by UTF-16 puts the first of these before the second; sorting by UTF-8 does not. */
  private static final List<String> LETTERS =
      List.of("😀", "\uFB01", "𝒜", "\uE000", "é", "a", "Z", "/", "#");

  enum Shape {
    PREFIXES,
    ROWS,
    GENERALIZED,
    BEYOND_THE_BMP,
    SORTED_GRAPH,
    SORTED_DATASET,
    MANY_FRAMES
  }

  @ParameterizedTest
  @CsvSource({
    "PREFIXES, 4fc30d71cd2ae55f9aab91c259176b00",
    "ROWS, 692eeea0dfc2b5d29163857a9f421327",
    "GENERALIZED, 4739d9eac348a9ee63e22b91a27846c0",
    "BEYOND_THE_BMP, d30a4ee06c63530ade14379522c39c4e",
    "SORTED_GRAPH, 3881053bf23cf12c0b9ddd10db7d76c3",
    "SORTED_DATASET, c07fcfc774681d6250897f4cc0770577",
    "MANY_FRAMES, bb283ca22e05655a395f7ae77e280dc3"
  })
  void soAreThoseOfEveryOtherShape(Shape shape, String startOfDigest) throws Exception {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    JellyOptions largest = shape == Shape.ROWS ? JellyOptions.rows() : JellyOptions.columns();
    for (JellyOptions options :
        List.of(largest, largest.withTables(128, 4, 32), largest.withTables(4096, 0, 32))) {
      RecordEncoder encoder = new RecordEncoder(options);
      for (int i = 0; i < (shape == Shape.MANY_FRAMES ? 2 : 200); i++) {
        digest.update(encoder.encode(batch(shape, random.nextInt(i % 10 == 0 ? 400 : 25))));
      }
    }
    assertThat(HexFormat.of().formatHex(digest.digest())).startsWith(startOfDigest);
  }

  private RdfBatch batch(Shape shape, int size) {
    return switch (shape) {
      case PREFIXES -> RdfBatch.of(batch(size).quads(), prefixes());
      case ROWS -> RdfBatch.of(withoutDirections(size), prefixes());
      case GENERALIZED -> {
        List<Quad> quads = withoutDirections(size);
        quads.add(
            random.nextInt(quads.size() + 1),
            Quad.create(iri(), NodeFactory.createLiteralString(word()), resource(), iri()));
        yield RdfBatch.of(quads);
      }
      case BEYOND_THE_BMP -> RdfBatch.of(ofWords(size), prefixes());
      case SORTED_GRAPH -> {
        Graph graph = GraphMemFactory.createDefaultGraphSameTerm();
        ofWords(size).forEach(quad -> graph.add(quad.asTriple()));
        batch(size).quads().forEach(quad -> graph.add(quad.asTriple()));
        graph.getPrefixMapping().setNsPrefixes(prefixes());
        yield RdfBatch.of(graph);
      }
      case SORTED_DATASET -> {
        DatasetGraph dataset = DatasetGraphFactory.createTxnMem();
        ofWords(size).forEach(dataset::add);
        batch(size).quads().forEach(dataset::add);
        dataset.prefixes().putAll(prefixes());
        yield RdfBatch.of(dataset);
      }
      case MANY_FRAMES -> RdfBatch.of(batch(20_000 + size).quads(), prefixes());
    };
  }

  /** Rows cannot hold a base direction. */
  private List<Quad> withoutDirections(int size) {
    List<Quad> quads = new ArrayList<>(batch(size).quads());
    quads.removeIf(quad -> hasDirection(quad.getObject()));
    quads.addAll(ofWords(size / 4));
    return quads;
  }

  private static boolean hasDirection(Node object) {
    return object.isTripleTerm()
        ? hasDirection(object.getTriple().getObject())
        : object.isLiteral() && object.getLiteralBaseDirection() != null;
  }

  private List<Quad> ofWords(int size) {
    List<Quad> quads = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      Node object =
          switch (random.nextInt(4)) {
            case 0 -> NodeFactory.createLiteralString(word());
            case 1 -> NodeFactory.createLiteralLang(word(), "en-GB");
            case 2 -> NodeFactory.createLiteralDT(word(), new BaseDatatype("urn:t" + letter()));
            default -> NodeFactory.createBlankNode(word());
          };
      quads.add(
          Quad.create(
              NodeFactory.createURI("urn:g" + letter()),
              NodeFactory.createURI("http://s/" + word()),
              NodeFactory.createURI("urn:p:" + letter()),
              object));
    }
    return quads;
  }

  private Map<String, String> prefixes() {
    Map<String, String> prefixes = new LinkedHashMap<>();
    for (int left = random.nextInt(6); left > 0; left--) {
      String name = random.nextInt(8) == 0 ? "" : "p" + random.nextInt(20);
      prefixes.put(
          name,
          random.nextBoolean() ? "http://p" + random.nextInt(20) + "/" : "http://s/" + word());
    }
    return prefixes;
  }

  private String word() {
    return letter() + letter() + letter();
  }

  private String letter() {
    return LETTERS.get(random.nextInt(LETTERS.size()));
  }

  private RdfBatch batch(int size) {
    double change = random.nextDouble();
    boolean named = random.nextBoolean();
    Node graph = Quad.defaultGraphIRI;
    Node subject = resource();
    Node predicate = iri();
    Node object = object(0);
    List<Quad> quads = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      if (named && random.nextDouble() < change) {
        graph = random.nextBoolean() ? Quad.defaultGraphIRI : resource();
      }
      subject = random.nextDouble() < change ? resource() : subject;
      predicate = random.nextDouble() < change ? iri() : predicate;
      object = random.nextDouble() < change ? object(0) : object;
      quads.add(Quad.create(graph, subject, predicate, object));
    }
    return RdfBatch.of(quads);
  }

  private Node iri() {
    int kind = random.nextInt(20);
    return NodeFactory.createURI(
        switch (kind) {
          case 0 -> "whole" + random.nextInt(9);
          case 1 -> "http://long/" + "x".repeat(300) + random.nextInt(4);
          case 2 -> "urn:é:" + random.nextInt(500);
          case 3 -> "http://dated/2024-01-0" + random.nextInt(9) + "T10";
          default -> "http://p" + random.nextInt(kind) + "/n" + random.nextInt(3 * kind * kind);
        });
  }

  private Node resource() {
    return random.nextInt(6) == 0 ? NodeFactory.createBlankNode("b" + random.nextInt(5)) : iri();
  }

  private Node object(int depth) {
    return switch (random.nextInt(depth < 3 ? 8 : 7)) {
      case 0, 1 -> resource();
      case 2 -> NodeFactory.createLiteralString("s".repeat(70 * random.nextInt(3)));
      case 3 -> NodeFactory.createLiteralLang("t", random.nextBoolean() ? "en" : "de");
      case 4 -> NodeFactory.createLiteralDirLang("t", "ar", TextDirection.RTL);
      case 5, 6 -> NodeFactory.createLiteralDT("v", new BaseDatatype("urn:t" + random.nextInt(25)));
      default -> NodeFactory.createTripleTerm(resource(), iri(), object(depth + 1));
    };
  }
}
