package io.github.jellykafka.functions;

import io.github.jellykafka.codec.RdfBatch;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Node_Triple;
import org.apache.jena.graph.Node_URI;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Quad;

/**
 * Matches a record in which any subject, predicate, object or graph is an IRI with one of the given
 * prefixes, also inside a triple term. Datatypes do not count.
 */
public final class VocabularyFilter implements Predicate<RdfBatch> {
  private final String[] prefixes;

  public VocabularyFilter(String... prefixes) {
    this(List.of(prefixes));
  }

  public VocabularyFilter(Collection<String> prefixes) {
    if (prefixes.isEmpty() || prefixes.contains("")) {
      throw new IllegalArgumentException("A vocabulary needs IRI prefixes, none of them empty");
    }
    this.prefixes = prefixes.toArray(new String[0]);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Runs of statements share the very same nodes.
  public boolean test(RdfBatch batch) {
    List<Quad> quads = batch.quads();
    Node subject = null;
    Node graph = Quad.defaultGraphIRI;
    for (int i = 0; i < batch.size(); i++) {
      Quad quad = quads.get(i);
      if (matches(quad.getPredicate())
          || matches(quad.getObject())
          || (quad.getSubject() != subject && matches(quad.getSubject()))
          || (quad.getGraph() != graph && !quad.isDefaultGraph() && matches(quad.getGraph()))) {
        return true;
      }
      subject = quad.getSubject();
      graph = quad.getGraph();
    }
    return false;
  }

  // Tests of the class, unlike Node's own methods, are not virtual calls.
  private boolean matches(Node node) {
    return node instanceof Node_URI iri
        ? matches(iri.getURI())
        : node instanceof Node_Triple && matches(node.getTriple());
  }

  private boolean matches(Triple triple) {
    return matches(triple.getPredicate())
        || matches(triple.getObject())
        || matches(triple.getSubject());
  }

  private boolean matches(String iri) {
    for (String prefix : prefixes) {
      // Most IRIs start alike, so the prefix's last character refuses them soonest.
      int last = prefix.length() - 1;
      if (iri.length() > last
          && iri.charAt(last) == prefix.charAt(last)
          && iri.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
