package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Terms.blank;
import static io.github.jellykafka.codec.blackbox.Terms.iri;
import static io.github.jellykafka.codec.blackbox.Terms.string;
import static io.github.jellykafka.codec.blackbox.Terms.tagged;
import static io.github.jellykafka.codec.blackbox.Terms.triple;
import static io.github.jellykafka.codec.blackbox.Terms.typed;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.PhysicalType;
import io.github.jellykafka.codec.RdfBatch;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;

/** Batches that recur in their terms, as real data does, and are awkward in every other way. */
final class RandomRdf {
  /** What the batches may hold besides RDF 1.1 and triple terms as objects. */
  enum Extra {
    NOTHING,
    DIRECTIONS,
    GENERALIZED
  }

  // "Aa" and "BB" have the same hash code.
  private static final List<String> PIECES =
      List.of(
          "",
          "a",
          "Aa",
          "BB",
          "/",
          "#",
          ":",
          "0",
          "17",
          " ",
          "\n",
          "\r",
          "\0",
          "\"",
          "\\u",
          "?",
          "é",
          "語",
          "😀",
          "\uFFFD",
          "\uFEFF",
          "obs",
          "x".repeat(130));
  private static final List<String> NAMESPACES =
      List.of("http://example.org/", "http://example.org/a#", "https://例.jp/語/", "urn:x:", "");
  private static final List<String> LANGUAGES =
      List.of("en", "en-GB", "pl", "zh-Hant-TW", "x-private", "de-CH-1996");
  private static final List<String> XSD_TYPES =
      List.of("integer", "int", "decimal", "double", "boolean", "dateTime", "date", "anyURI");
  private static final List<String> VALUES =
      List.of(
          "1", "01", "+1", "1.0", " 1 ", "true", "1e0", "2024-02-29", "2024-02-29T10:00:00.50Z");

  private final Random random;
  private final Extra extra;
  private final boolean graphs;
  private final List<Node> iris = new ArrayList<>();
  private final int vocabulary;
  private final int datatypes;

  RandomRdf(Random random, Extra extra, boolean graphs) {
    this.random = random;
    this.extra = extra;
    this.graphs = graphs;
    this.vocabulary = 1 << random.nextInt(10);
    this.datatypes = 1 << random.nextInt(6);
  }

  /** Batches that a stream with these options can hold. */
  RandomRdf(Random random, JellyOptions options) {
    this(
        random,
        options.columnar() ? Extra.DIRECTIONS : Extra.GENERALIZED,
        options.physicalType() != PhysicalType.TRIPLES);
  }

  /** Any layout and physical type, with tables from the largest down to just one statement's. */
  static JellyOptions options(Random random) {
    if (random.nextBoolean()) {
      return columnOptions(random);
    }
    JellyOptions rows = JellyOptions.rows().withPhysicalType(pick(random, PhysicalType.values()));
    return random.nextInt(4) == 0
        ? rows
        : rows.withTables(pick(random, 32, 40, 200), pick(random, 0, 1, 2, 3, 8, 64), 32);
  }

  static JellyOptions columnOptions(Random random) {
    JellyOptions columns =
        JellyOptions.columns()
            .withPhysicalType(pick(random, PhysicalType.TRIPLES, PhysicalType.QUADS));
    return random.nextInt(3) == 0
        ? columns
        : columns.withTables(
            pick(random, 128, 300), pick(random, 0, 1, 2, 3, 8, 64), pick(random, 1, 2, 8, 64));
  }

  @SafeVarargs
  static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  List<RdfBatch> batches(int count, int mostStatements) {
    return Stream.generate(() -> next(mostStatements)).limit(count).toList();
  }

  RdfBatch next(int mostStatements) {
    int size = random.nextInt(1 + (random.nextBoolean() ? mostStatements : mostStatements / 8));
    int repeats = pick(random, 0, 50, 97);
    Node[] last = {graph(), resource(2), predicate(2), object(2)};
    List<Quad> quads = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      quads.add(Quad.create(last[0], last[1], last[2], last[3]));
      last[0] = random.nextInt(100) < repeats ? last[0] : graph();
      last[1] = random.nextInt(100) < repeats ? last[1] : resource(2);
      last[2] = random.nextInt(100) < repeats ? last[2] : predicate(2);
      last[3] = random.nextInt(100) < repeats ? last[3] : object(2);
    }
    Map<String, String> prefixes = new LinkedHashMap<>();
    while (random.nextInt(4) == 0) {
      prefixes.put(pick(random, "", "ex", "é", "a.b"), anyIri().getURI());
    }
    return RdfBatch.of(quads, prefixes);
  }

  private Node graph() {
    if (!graphs || random.nextBoolean()) {
      return Quad.defaultGraphIRI;
    }
    return resource(0);
  }

  private Node resource(int depth) {
    if (generalize()) {
      return object(depth);
    }
    return random.nextInt(5) == 0 ? blank("b" + one(PIECES)) : anyIri();
  }

  private Node predicate(int depth) {
    return generalize() ? object(depth) : anyIri();
  }

  private boolean generalize() {
    return extra == Extra.GENERALIZED && random.nextInt(12) == 0;
  }

  private Node object(int depth) {
    return switch (random.nextInt(depth > 0 ? 9 : 8)) {
      case 0 -> string(text());
      case 1 ->
          tagged(
              one(PIECES),
              one(LANGUAGES),
              extra == Extra.DIRECTIONS ? pick(random, null, "ltr", "rtl") : null);
      case 2 -> typed(random.nextBoolean() ? one(VALUES) : text(), Terms.XSD + one(XSD_TYPES));
      case 3 -> typed(one(PIECES), "http://example.org/type" + random.nextInt(datatypes));
      case 4 -> blank("b" + one(PIECES));
      case 8 -> triple(resource(depth - 1), predicate(depth - 1), object(depth - 1));
      default -> anyIri();
    };
  }

  private Node anyIri() {
    int index = random.nextInt(1 + random.nextInt(vocabulary));
    if (index < iris.size() && random.nextInt(8) > 0) {
      // An equal node, but not the same one.
      return iri(String.valueOf(iris.get(index).getURI().toCharArray()));
    }
    Node fresh = iri(one(NAMESPACES) + text());
    iris.add(fresh);
    return fresh;
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(5); i > 0; i--) {
      text.append(one(PIECES));
    }
    return text.toString();
  }

  private String one(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
