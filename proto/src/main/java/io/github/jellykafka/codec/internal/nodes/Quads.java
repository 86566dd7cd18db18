package io.github.jellykafka.codec.internal.nodes;

import io.github.jellykafka.codec.internal.terms.IriIndex;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.Spliterator;
import java.util.function.BiConsumer;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.shared.PrefixMapping;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.graph.GraphFactory;
import org.apache.jena.sys.JenaSystem;
import org.jspecify.annotations.Nullable;

/**
 * A batch's statements as Jena's quads: a read-only list, in which the default graph is always the
 * very object {@link Quad#defaultGraphIRI}. The JDK's read-only wrapper serves every list in the
 * JVM, so the compiler can seldom see through that.
 */
public final class Quads extends AbstractList<Quad> implements RandomAccess {
  static {
    JenaSystem.init();
  }

  private final Quad[] quads;
  private final boolean namedGraphs;

  private Quads(Quad[] quads, boolean namedGraphs) {
    this.quads = quads;
    this.namedGraphs = namedGraphs;
  }

  /** A copy of these quads, whichever of Jena's markers of the default graph they have. */
  @SuppressWarnings("ReferenceEquality") // Only this instance of the marker is kept.
  public static Quads copyOf(List<Quad> quads) {
    Quad[] copy = quads.toArray(new Quad[0]);
    boolean named = false;
    for (int i = 0; i < copy.length; i++) {
      Node graph = copy[i].getGraph();
      if (graph == Quad.defaultGraphIRI) {
        continue;
      }
      if (graph == null || Quad.isDefaultGraph(graph)) {
        copy[i] = Quad.create(Quad.defaultGraphIRI, copy[i].asTriple());
      } else {
        named = true;
      }
    }
    return new Quads(copy, named);
  }

  /** A graph's triples, in an order that does not depend on how it iterates. */
  public static Quads sorted(Graph graph) {
    return sorted(graph.find().mapWith(triple -> Quad.create(Quad.defaultGraphIRI, triple)));
  }

  /** These quads, in an order that does not depend on the one that they come in. */
  public static Quads sorted(Iterator<Quad> unordered) {
    List<Quad> all = new ArrayList<>();
    unordered.forEachRemaining(all::add);
    Quads copy = copyOf(all);
    Arrays.sort(copy.quads, TermOrder::compare);
    return copy;
  }

  public static Quads of(PackedStatements statements) {
    return new Quads(NodeMaker.quads(statements), statements.hasNamedGraphs());
  }

  public boolean hasNamedGraphs() {
    return namedGraphs;
  }

  /** See {@link NodePacker#pack}. */
  public PackedStatements pack() {
    return NodePacker.pack(quads);
  }

  /** See {@link NodePacker#packForNow}. */
  public PackedStatements packForNow(NodePacker packer, @Nullable IriIndex shared) {
    return packer.packForNow(quads, shared);
  }

  public Graph toGraph(Map<String, String> prefixes) {
    Graph graph = GraphFactory.createGraphMem();
    for (Quad quad : quads) {
      if (!quad.isDefaultGraph()) {
        throw new IllegalStateException(
            "A Graph cannot hold the named graph " + quad.getGraph() + "; read it as a dataset");
      }
      graph.add(quad.asTriple());
    }
    copy(prefixes, graph.getPrefixMapping()::setNsPrefix);
    return graph;
  }

  public DatasetGraph toDataset(Map<String, String> prefixes) {
    DatasetGraph dataset = DatasetGraphFactory.create();
    for (Quad quad : quads) {
      dataset.add(quad);
    }
    copy(prefixes, dataset.prefixes()::add);
    return dataset;
  }

  @Override
  public Quad get(int index) {
    return quads[index];
  }

  @Override
  public int size() {
    return quads.length;
  }

  @Override
  public Iterator<Quad> iterator() {
    return Arrays.asList(quads).iterator();
  }

  @Override
  public Spliterator<Quad> spliterator() {
    return Arrays.spliterator(quads);
  }

  @Override
  public Object[] toArray() {
    return Arrays.asList(quads).toArray();
  }

  @Override
  public <T> T[] toArray(T[] array) {
    return Arrays.asList(quads).toArray(array);
  }

  /** Jena takes only prefix names that XML allows. Others are left out: they are no statements. */
  private static void copy(Map<String, String> prefixes, BiConsumer<String, String> target) {
    prefixes.forEach(
        (name, iri) -> {
          try {
            target.accept(name, iri);
          } catch (PrefixMapping.IllegalPrefixException e) {
            // Left out.
          }
        });
  }
}
