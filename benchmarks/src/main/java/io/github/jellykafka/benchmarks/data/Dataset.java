package io.github.jellykafka.benchmarks.data;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;

/** Statements in the order of their file. Every contender is given these very nodes. */
public record Dataset(String name, List<Quad> quads) {
  /** An IRI that occurs this often is vocabulary; a rarer one names a thing. */
  private static final int VOCABULARY_OCCURRENCES = 100;

  /** The distinct statements of an equal share from the start of each dataset. */
  public static Dataset mixed(List<Dataset> datasets, int statements) {
    int share = Math.max(1, statements / datasets.size());
    return new Dataset(
        "all",
        datasets.stream().flatMap(it -> it.first(share).quads().stream()).distinct().toList());
  }

  /** What is left of these datasets for a tool or a syntax that knows only RDF 1.1. */
  public static List<Dataset> withoutTripleTerms(List<Dataset> datasets) {
    List<Dataset> left =
        datasets.stream()
            .map(Dataset::withoutTripleTerms)
            .filter(it -> !it.quads().isEmpty())
            .toList();
    if (left.isEmpty()) {
      throw new IllegalArgumentException("This suite needs statements that have no triple term");
    }
    return left;
  }

  private Dataset withoutTripleTerms() {
    return new Dataset(
        name, quads.stream().filter(quad -> !quad.getObject().isTripleTerm()).toList());
  }

  /** Whether any statement is outside the default graph. */
  public boolean hasNamedGraphs() {
    return quads.stream().anyMatch(quad -> !quad.isDefaultGraph());
  }

  /** At most this many statements, from the start. */
  public Dataset first(int statements) {
    return new Dataset(name, quads.subList(0, Math.min(statements, quads.size())));
  }

  /** The same statements, all in the default graph. */
  public Dataset asTriples() {
    return new Dataset(
        name,
        quads.stream().map(quad -> Quad.create(Quad.defaultGraphIRI, quad.asTriple())).toList());
  }

  /** The statements, cut into records of this size. */
  public List<RdfBatch> records(int size) {
    List<RdfBatch> records = new ArrayList<>();
    for (int from = 0; from < quads.size(); from += size) {
      records.add(RdfBatch.of(quads.subList(from, Math.min(quads.size(), from + size))));
    }
    return records;
  }

  /** The dataset and then its {@linkplain #copies copies}, up to this many statements. */
  public Dataset extendedTo(int statements) {
    List<Quad> longer = new ArrayList<>(statements);
    IntFunction<List<Quad>> copies = copies();
    for (int number = 0; longer.size() < statements; number++) {
      List<Quad> copy = copies.apply(number);
      longer.addAll(copy.subList(0, Math.min(copy.size(), statements - longer.size())));
    }
    return new Dataset(name, longer);
  }

  /**
   * Numbered copies, of which 0 is the dataset. They keep its vocabulary and literals and have new
   * blank nodes and new names for things, so no table gains from having seen an earlier copy.
   */
  public IntFunction<List<Quad>> copies() {
    Map<Node, Integer> occurrences = new HashMap<>();
    for (Quad quad : quads) {
      for (Node node :
          List.of(quad.getGraph(), quad.getSubject(), quad.getPredicate(), quad.getObject())) {
        if (node.isURI()) {
          occurrences.merge(node, 1, Integer::sum);
        }
      }
    }
    Set<Node> vocabulary = new HashSet<>(Set.of(Quad.defaultGraphIRI));
    quads.forEach(quad -> vocabulary.add(quad.getPredicate()));
    occurrences.values().removeIf(count -> count < VOCABULARY_OCCURRENCES);
    vocabulary.addAll(occurrences.keySet());
    return number -> number == 0 ? quads : renamed(vocabulary, "-" + number);
  }

  private List<Quad> renamed(Set<Node> vocabulary, String suffix) {
    Map<Node, Node> names = new HashMap<>();
    vocabulary.forEach(node -> names.put(node, node));
    Function<Node, Node> fresh =
        node ->
            node.isBlank()
                ? NodeFactory.createBlankNode(node.getBlankNodeLabel() + suffix)
                : NodeFactory.createURI(node.getURI() + suffix);
    UnaryOperator<Node> rename =
        node -> node.isLiteral() ? node : names.computeIfAbsent(node, fresh);
    return quads.stream().map(quad -> BlankNodes.mapTerms(quad, rename)).toList();
  }
}
