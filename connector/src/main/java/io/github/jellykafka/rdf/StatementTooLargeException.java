package io.github.jellykafka.rdf;

import org.apache.jena.sparql.core.Quad;

/** One statement needs more bytes than a record may have. The catcher names its own settings. */
public final class StatementTooLargeException extends RdfException {
  private static final long serialVersionUID = 1L;

  StatementTooLargeException(Quad quad, long bytes, long limit) {
    super(
        "The statement with subject "
            + quote(quad.getSubject())
            + " and predicate "
            + quote(quad.getPredicate())
            + " needs a record of up to "
            + bytes
            + " bytes, over the limit of "
            + limit);
  }
}
