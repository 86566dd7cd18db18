package io.github.jellykafka.connect.sparql.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/** The IRIs that stand for blank nodes in a store: a prefix, then the form-encoded label. */
public record Skolem(String prefix) {
  /** The IRI of the blank node with this label. */
  public String iriOf(String label) {
    // A label of dots would be a path segment that stores resolve away.
    return prefix + URLEncoder.encode(label, UTF_8).replace(".", "%2E");
  }

  /** The label of the blank node that an IRI of ours stands for. Null for any other IRI. */
  public @Nullable String labelOf(String iri) {
    if (!iri.startsWith(prefix)) {
      return null;
    }
    try {
      String label = URLDecoder.decode(iri.substring(prefix.length()), UTF_8);
      return !label.isEmpty() && iriOf(label).equals(iri) ? label : null;
    } catch (IllegalArgumentException notOurEncoding) {
      return null;
    }
  }
}
