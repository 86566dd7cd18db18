package io.github.jellykafka.codec;

import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import java.util.NoSuchElementException;

/**
 * Steps through a batch's statements without making Jena nodes. Not thread-safe.
 *
 * <pre>{@code
 * for (RdfCursor cursor = batch.cursor(); cursor.next(); ) {
 *   System.out.println(cursor.predicate().text());
 * }
 * }</pre>
 */
public final class RdfCursor {
  private final PackedStatements statements;
  private int row = -1;

  RdfCursor(PackedStatements statements) {
    this.statements = statements;
  }

  /** Moves to the next statement, or at first to the first; false if there is none. */
  public boolean next() {
    row = Math.min(row + 1, statements.size());
    return row < statements.size();
  }

  /** The statement's subject. */
  public RdfTerm subject() {
    return term(Position.SUBJECT);
  }

  /** The statement's predicate. */
  public RdfTerm predicate() {
    return term(Position.PREDICATE);
  }

  /** The statement's object. */
  public RdfTerm object() {
    return term(Position.OBJECT);
  }

  /** The statement's graph, which may be of the kind {@link RdfTerm.Kind#DEFAULT_GRAPH}. */
  public RdfTerm graph() {
    return term(Position.GRAPH);
  }

  private RdfTerm term(Position position) {
    if (row < 0 || row == statements.size()) {
      throw new NoSuchElementException("The cursor is at a statement only after next() was true");
    }
    return new RdfTerm(statements.terms(), statements.term(row, position));
  }
}
