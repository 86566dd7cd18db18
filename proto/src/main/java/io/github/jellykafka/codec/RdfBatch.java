package io.github.jellykafka.codec;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.codec.internal.nodes.Quads;
import io.github.jellykafka.codec.internal.nodes.StatementPattern;
import io.github.jellykafka.codec.internal.tables.SourceFrame;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.StatementsBuilder;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/**
 * An immutable, ordered list of statements with prefixes: the value of one record.
 *
 * <p>A batch that was read holds ids and UTF-8 bytes, and makes Jena nodes only when {@link #quads}
 * is first called. Making them takes longer than reading and writing the batch, so prefer {@link
 * #matching}, {@link #without}, {@link #concat} and {@link #cursor}, which make none. On a batch of
 * quads, those four raise a {@link JellyException} if it holds what is no RDF term.
 *
 * <p>Statements in the default graph always have {@link Quad#defaultGraphIRI}, that very object, as
 * their graph, whichever of Jena's markers they came with.
 *
 * <p>Batches are equal if they have the same statements and the same prefixes, both in the same
 * order. That is when their standalone records have the same bytes.
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc allows the hidden tag on any member.
public final class RdfBatch {
  /** The class of {@code Map.of}, whose order differs from one JVM to the next. */
  private static final Class<?> MAP_LITERAL = Map.of("a", "", "b", "").getClass();

  /** About what the nodes of a statement take, besides their text. */
  private static final int NODE_BYTES = 200;

  /** Null if the batch was made of quads. It is then packed when and as a writer needs it. */
  private final @Nullable PackedStatements packed;

  private final @Nullable Quads given;
  private final Map<String, String> prefixes;
  private final @Nullable String localScope;
  private final @Nullable SourceFrame source;

  /** The quads of a packed batch, once asked for. A race only makes them twice. */
  private @Nullable Quads made;

  private RdfBatch(
      @Nullable PackedStatements packed,
      @Nullable Quads given,
      Map<String, String> prefixes,
      @Nullable String localScope,
      @Nullable SourceFrame source) {
    this.packed = packed;
    this.given = given;
    this.prefixes = prefixes;
    this.localScope = localScope;
    this.source = source;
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
    return quads.isEmpty()
        ? of(PackedStatements.EMPTY, prefixes)
        : new RdfBatch(null, Quads.copyOf(quads), frozen(prefixes), null, null);
  }

  /** A graph's triples and prefixes. Equal graphs give equal batches, however they iterate. */
  public static RdfBatch of(Graph graph) {
    return sorted(Quads.sorted(graph), graph.getPrefixMapping().getNsPrefixMap());
  }

  /** A dataset's quads and prefixes. Equal datasets give equal batches, however they iterate. */
  public static RdfBatch of(DatasetGraph dataset) {
    return sorted(Quads.sorted(dataset.find()), dataset.prefixes().getMapping());
  }

  /**
   * These statements, with a copy of these prefixes.
   *
   * @hidden Not API: for jelly-kafka's own modules.
   */
  public static RdfBatch of(PackedStatements statements, Map<String, String> prefixes) {
    return new RdfBatch(statements, null, frozen(prefixes), null, null);
  }

  /**
   * The statements of all these batches, in order, and their prefixes. Of two prefixes with one
   * name, the later counts. A blank node label means the same node in all of them.
   */
  public static RdfBatch concat(List<RdfBatch> batches) {
    if (batches.size() == 1) {
      return batches.get(0);
    }
    StatementsBuilder all = new StatementsBuilder();
    all.reserve(Math.toIntExact(batches.stream().mapToLong(RdfBatch::size).sum()));
    Map<String, String> prefixes = new LinkedHashMap<>();
    Set<String> scopes = new HashSet<>();
    for (RdfBatch batch : batches) {
      all.add(batch.packed(), 0, batch.size());
      prefixes.putAll(batch.prefixes);
      if (batch.localScope != null) {
        scopes.add(batch.localScope);
      }
    }
    // The blank nodes of several records cannot be named after one position.
    String scope = scopes.size() == 1 ? scopes.iterator().next() : null;
    return new RdfBatch(all.build(), null, frozen(prefixes), scope, null);
  }

  /** The statements, in order. */
  public List<Quad> quads() {
    return asQuads();
  }

  /** Reads the statements as text, without making nodes. */
  public RdfCursor cursor() {
    return new RdfCursor(packed());
  }

  /** The number of statements. */
  public int size() {
    return packed != null ? packed.size() : asQuads().size();
  }

  /**
   * About the bytes of heap that the batch keeps alive, for a queue to count. Nodes that {@link
   * #quads} makes later add to them.
   */
  public long byteSize() {
    long bytes = packed().byteSize() + (packed == null ? (long) NODE_BYTES * size() : 0);
    for (Map.Entry<String, String> prefix : prefixes.entrySet()) {
      bytes += NODE_BYTES + prefix.getKey().length() + prefix.getValue().length();
    }
    return source == null ? bytes : bytes + source.record().length;
  }

  /** Prefix names and their IRIs, in the order of their declaration. */
  public Map<String, String> prefixes() {
    return prefixes;
  }

  /** Whether any statement is outside the default graph. */
  public boolean hasNamedGraphs() {
    return packed != null ? packed.hasNamedGraphs() : asQuads().hasNamedGraphs();
  }

  /**
   * The statements that have these terms, in order, with this batch's prefixes. {@link Node#ANY}
   * stands for any term, and as the graph, {@link Quad#unionGraph} for any named one. Terms match
   * as they are written, never by value, and only at the top of a statement.
   *
   * @throws IllegalArgumentException if a node is a variable, or holds one
   */
  public RdfBatch matching(Node graph, Node subject, Node predicate, Node object) {
    return select(graph, subject, predicate, object, true);
  }

  /** The statements that {@link #matching} leaves out. */
  public RdfBatch without(Node graph, Node subject, Node predicate, Node object) {
    return select(graph, subject, predicate, object, false);
  }

  /**
   * A new in-memory graph of the statements.
   *
   * @throws IllegalStateException if any is in a named graph
   */
  public Graph toGraph() {
    return asQuads().toGraph(prefixes);
  }

  /** A new in-memory dataset of the statements. */
  public DatasetGraph toDataset() {
    return asQuads().toDataset(prefixes);
  }

  /** Other statements with this batch's prefixes and blank nodes: the result of reshaping it. */
  public RdfBatch withQuads(List<Quad> replacement) {
    return new RdfBatch(null, Quads.copyOf(replacement), prefixes, localScope, null);
  }

  /**
   * Notes that blank nodes whose labels start with this scope were local to one record of another
   * writer, and were given that scope when it was read.
   */
  public RdfBatch withLocalScope(String scope) {
    return new RdfBatch(packed, given, prefixes, scope, null);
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
    UnaryOperator<String> rename =
        label -> label.startsWith(fresh) ? lasting + label.substring(fresh.length()) : label;
    return new RdfBatch(packed().relabelled(rename), null, prefixes, null, null);
  }

  /**
   * The statements as ids and bytes. A batch of quads is packed anew at each call.
   *
   * @throws JellyException if a node is no RDF term, or is past the limits
   * @hidden Not API: for jelly-kafka's own modules.
   */
  public PackedStatements packed() {
    return packed != null ? packed : asQuads().pack();
  }

  /**
   * The quads that the batch was made of, or null if it is packed.
   *
   * @hidden Not API: for jelly-kafka's own modules.
   */
  public @Nullable Quads unpacked() {
    return given;
  }

  /**
   * As {@link #withQuads}.
   *
   * @hidden Not API: for jelly-kafka's own modules.
   */
  public RdfBatch withStatements(PackedStatements replacement) {
    return new RdfBatch(replacement, null, prefixes, localScope, null);
  }

  /**
   * Notes the frame that the batch was read from, for a {@link JellyWriter} to copy.
   *
   * @hidden Not API: for jelly-kafka's own modules.
   */
  public RdfBatch withSource(SourceFrame frame) {
    return new RdfBatch(packed, given, prefixes, localScope, frame);
  }

  @Nullable SourceFrame source() {
    return source;
  }

  @SuppressWarnings("ReferenceEquality") // A selection of all is the same object.
  private RdfBatch select(Node graph, Node subject, Node predicate, Node object, boolean matching) {
    Quad pattern = new Quad(requireNonNull(graph, "graph"), subject, predicate, object);
    PackedStatements selected = StatementPattern.select(packed(), pattern, matching);
    return selected == packed ? this : withStatements(selected);
  }

  private Quads asQuads() {
    Quads quads = given != null ? given : made;
    if (quads == null) {
      quads = Quads.of(requireNonNull(packed));
      made = quads;
    }
    return quads;
  }

  private static RdfBatch sorted(Quads quads, Map<String, String> prefixes) {
    return new RdfBatch(null, quads, frozen(new TreeMap<>(prefixes)), null, null);
  }

  private static Map<String, String> frozen(Map<String, String> prefixes) {
    if (prefixes.isEmpty()) {
      return Map.of();
    }
    return Collections.unmodifiableMap(
        new LinkedHashMap<>(
            prefixes.getClass() == MAP_LITERAL ? new TreeMap<>(prefixes) : prefixes));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RdfBatch that
        && size() == that.size()
        && quads().equals(that.quads())
        && List.copyOf(prefixes.entrySet()).equals(List.copyOf(that.prefixes.entrySet()));
  }

  @Override
  public int hashCode() {
    return 31 * quads().hashCode() + prefixes.hashCode();
  }

  @Override
  public String toString() {
    return "RdfBatch[" + size() + " statements]";
  }
}
