package io.github.jellykafka.connect.sparql.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;

/** The IRIs that stand for blank nodes in a store: a prefix, then the form-encoded label. */
public record Skolem(String prefix) {
  /** The IRI of the blank node with this label. */
  public String iriOf(String label) {
    // A label of dots would be a path segment that stores resolve away.
    return prefix + URLEncoder.encode(label, UTF_8).replace(".", "%2E");
  }

  /** The blank node that an IRI of ours stands for. Any other term is returned as it is. */
  public Node restore(Node term) {
    if (!term.isURI() || !term.getURI().startsWith(prefix)) {
      return term;
    }
    try {
      String label = URLDecoder.decode(term.getURI().substring(prefix.length()), UTF_8);
      boolean ours = !label.isEmpty() && iriOf(label).equals(term.getURI());
      return ours ? NodeFactory.createBlankNode(label) : term;
    } catch (IllegalArgumentException notOurEncoding) {
      return term;
    }
  }
}
