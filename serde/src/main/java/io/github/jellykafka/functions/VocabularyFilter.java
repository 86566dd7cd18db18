package io.github.jellykafka.functions;

import io.github.jellykafka.codec.RdfBatch;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.apache.jena.graph.Node;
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
  public boolean test(RdfBatch batch) {
    for (Quad quad : batch.quads()) {
      if (matches(quad.getPredicate())
          || matches(quad.getObject())
          || matches(quad.getSubject())
          || (batch.hasNamedGraphs() && !quad.isDefaultGraph() && matches(quad.getGraph()))) {
        return true;
      }
    }
    return false;
  }

  private boolean matches(Node node) {
    if (node.isURI()) {
      return matches(node.getURI());
    }
    if (node.isTripleTerm()) {
      Triple triple = node.getTriple();
      return matches(triple.getPredicate())
          || matches(triple.getObject())
          || matches(triple.getSubject());
    }
    return false;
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
