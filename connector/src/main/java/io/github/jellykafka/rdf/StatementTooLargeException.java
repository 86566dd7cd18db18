package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.RdfTerm;
import io.github.jellykafka.codec.internal.terms.PackedStatements;

/** One statement needs more bytes than a record may have. The catcher names its own settings. */
public final class StatementTooLargeException extends RdfException {
  private static final long serialVersionUID = 1L;

  StatementTooLargeException(PackedStatements statements, int row, long bytes, long limit) {
    super(
        "The statement with subject "
            + quote(new RdfTerm(statements.terms(), statements.subject(row)))
            + " and predicate "
            + quote(new RdfTerm(statements.terms(), statements.predicate(row)))
            + " needs a record of up to "
            + bytes
            + " bytes, over the limit of "
            + limit);
  }
}
