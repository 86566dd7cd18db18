package io.github.jellykafka.codec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.shared.PrefixMapping;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.graph.GraphFactory;
import org.apache.jena.sys.JenaSystem;
import org.jspecify.annotations.Nullable;

/**
 * An immutable, ordered list of statements with prefixes: the value of one record.
 *
 * <p>Statements in the default graph always have {@link Quad#defaultGraphIRI}, that very object, as
 * their graph, whichever of Jena's markers they came with.
 *
 * <p>Batches are equal if they have the same statements and the same prefixes, both in the same
 * order. That is when their standalone records have the same bytes.
 */
public final class RdfBatch {
  static {
    JenaSystem.init();
  }

  /** The class of {@code Map.of}, whose order differs from one JVM to the next. */
  private static final Class<?> MAP_LITERAL = Map.of("a", "", "b", "").getClass();

  private final Quad[] quads;
  private final Map<String, String> prefixes;
  private final boolean namedGraphs;
  private final @Nullable String localScope;
  private final @Nullable SourceFrame source;

  /** Takes the array and the map as they are: the caller has normalised them and lets go. */
  RdfBatch(
      Quad[] quads,
      Map<String, String> prefixes,
      boolean namedGraphs,
      @Nullable String localScope) {
    this(quads, prefixes, namedGraphs, localScope, null);
  }

  private RdfBatch(
      Quad[] quads,
      Map<String, String> prefixes,
      boolean namedGraphs,
      @Nullable String localScope,
      @Nullable SourceFrame source) {
    this.source = source;
    this.quads = quads;
    this.prefixes = prefixes;
    this.namedGraphs = namedGraphs;
    this.localScope = localScope;
  }

  /** These statements, in this order, repeats included. */
  public static RdfBatch of(List<Quad> quads) {
    return of(quads, Map.of());
  }

  /**
   * These statements, with prefixes (name to IRI) for display. The prefixes keep the map's order;
   * those of {@code Map.of}, which has none, are sorted by name.
   */
  public static RdfBatch of(List<Quad> quads, Map<String, String> prefixes) {
    Quad[] copy = quads.toArray(new Quad[0]);
    boolean named = false;
    for (int i = 0; i < copy.length; i++) {
      Quad quad = copy[i];
      Node graph = quad.getGraph();
      if (isDefaultMarker(graph)) {
        continue;
      }
      if (isDefaultMarker(normalised(graph))) {
        copy[i] =
            Quad.create(
                Quad.defaultGraphIRI, quad.getSubject(), quad.getPredicate(), quad.getObject());
      } else {
        named = true;
      }
    }
    Map<String, String> ordered =
        prefixes.getClass() == MAP_LITERAL && !prefixes.isEmpty()
            ? new TreeMap<>(prefixes)
            : prefixes;
    return new RdfBatch(copy, frozen(ordered), named, null);
  }

  /** A graph's triples and prefixes. Equal graphs give equal batches, however they iterate. */
  public static RdfBatch of(Graph graph) {
    List<Quad> quads = new ArrayList<>();
    graph.find().forEach(triple -> quads.add(Quad.create(Quad.defaultGraphIRI, triple)));
    return of(quads, graph.getPrefixMapping().getNsPrefixMap()).sorted();
  }

  /** A dataset's quads and prefixes. Equal datasets give equal batches, however they iterate. */
  public static RdfBatch of(DatasetGraph dataset) {
    List<Quad> quads = new ArrayList<>();
    dataset.find().forEachRemaining(quads::add);
    return of(quads, dataset.prefixes().getMapping()).sorted();
  }

  /** The statements, in order. */
  public List<Quad> quads() {
    return new QuadList(quads);
  }

  /** The number of statements. */
  public int size() {
    return quads.length;
  }

  /** Prefix names and their IRIs, in the order of their declaration. */
  public Map<String, String> prefixes() {
    return prefixes;
  }

  /** Whether any statement is outside the default graph. */
  public boolean hasNamedGraphs() {
    return namedGraphs;
  }

  /**
   * A new in-memory graph of the statements.
   *
   * @throws IllegalStateException if any is in a named graph
   */
  public Graph toGraph() {
    Graph graph = GraphFactory.createGraphMem();
    for (Quad quad : quads) {
      if (!isDefaultMarker(quad.getGraph())) {
        throw new IllegalStateException(
            "A Graph cannot hold the named graph " + quad.getGraph() + "; read it as a dataset");
      }
      graph.add(quad.asTriple());
    }
    copyPrefixes(graph.getPrefixMapping()::setNsPrefix);
    return graph;
  }

  /** A new in-memory dataset of the statements. */
  public DatasetGraph toDataset() {
    DatasetGraph dataset = DatasetGraphFactory.create();
    for (Quad quad : quads) {
      dataset.add(quad);
    }
    copyPrefixes(dataset.prefixes()::add);
    return dataset;
  }

  /** Other statements with this batch's prefixes and blank nodes: the result of reshaping it. */
  public RdfBatch withQuads(List<Quad> replacement) {
    RdfBatch plain = of(replacement);
    return new RdfBatch(plain.quads, prefixes, plain.namedGraphs, localScope);
  }

  /**
   * Notes that blank nodes whose labels start with this scope were local to one record of another
   * writer, and were given that {@linkplain BlankNodes scope} when it was read.
   */
  public RdfBatch withLocalScope(String scope) {
    return new RdfBatch(quads, prefixes, namedGraphs, scope);
  }

  /**
   * Names record-local blank nodes after the record's position, so that a redelivery gives the same
   * labels. A batch that has none is returned as it is.
   */
  public RdfBatch anchoredAt(String topic, int partition, long offset) {
    String fresh = localScope;
    if (fresh == null) {
      return this;
    }
    String lasting = BlankNodes.scopeOf(topic + '/' + partition + '/' + offset);
    UnaryOperator<Node> rename =
        node ->
            node.isBlank() && node.getBlankNodeLabel().startsWith(fresh)
                ? NodeFactory.createBlankNode(
                    lasting + node.getBlankNodeLabel().substring(fresh.length()))
                : node;
    Quad[] renamed = quads.clone();
    BlankNodes.mapTerms(renamed, 0, renamed.length, rename);
    return new RdfBatch(renamed, prefixes, namedGraphs, null);
  }

  RdfBatch withSource(SourceFrame frame) {
    return new RdfBatch(quads, prefixes, namedGraphs, localScope, frame);
  }

  @Nullable SourceFrame source() {
    return source;
  }

  /** The statements without a copy, for the codec. */
  Quad[] array() {
    return quads;
  }

  @SuppressWarnings("ReferenceEquality") // A batch holds only this instance of the marker.
  static boolean isDefaultMarker(@Nullable Node graph) {
    return graph == Quad.defaultGraphIRI;
  }

  static Node normalised(@Nullable Node graph) {
    return graph == null || Quad.isDefaultGraph(graph) ? Quad.defaultGraphIRI : graph;
  }

  static Map<String, String> frozen(Map<String, String> prefixes) {
    return prefixes.isEmpty()
        ? Map.of()
        : Collections.unmodifiableMap(new LinkedHashMap<>(prefixes));
  }

  /** Jena takes only prefix names that XML allows. Others are left out: they are no statements. */
  private void copyPrefixes(BiConsumer<String, String> target) {
    prefixes.forEach(
        (name, iri) -> {
          try {
            target.accept(name, iri);
          } catch (PrefixMapping.IllegalPrefixException e) {
            // Left out.
          }
        });
  }

  private RdfBatch sorted() {
    Arrays.sort(quads, TermOrder::compare);
    return new RdfBatch(quads, frozen(new TreeMap<>(prefixes)), namedGraphs, null);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RdfBatch that
        && Arrays.equals(quads, that.quads)
        && List.copyOf(prefixes.entrySet()).equals(List.copyOf(that.prefixes.entrySet()));
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(quads) + prefixes.hashCode();
  }

  @Override
  public String toString() {
    return "RdfBatch[" + quads.length + " statements]";
  }
}
