package io.github.jellykafka.codec.internal.terms;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.internal.wire.Tags;
import java.util.List;
import java.util.Locale;

/** A place in a statement. */
public enum Position {
  SUBJECT(0),
  PREDICATE(1),
  OBJECT(2),
  GRAPH(3);

  public static final List<Position> OF_TRIPLE = List.of(SUBJECT, PREDICATE, OBJECT);
  public static final List<Position> OF_QUAD = List.of(values());

  /** Its place in the order that fields and columns follow. */
  public final int index;

  Position(int index) {
    this.index = index;
  }

  /** Words for a refusal of the term that a row, counted from 0, has here. */
  public String refusal(int row, JellyException cause) {
    return "Jelly cannot hold the %s of statement %d: %s"
        .formatted(this, row + 1, cause.getMessage());
  }

  public int columnTag() {
    return Tags.BATCH_SUBJECTS + (index << 3);
  }

  /** Whether RDF, as opposed to generalized RDF, allows this kind of term here. */
  public boolean allows(int kind) {
    return kind == TermKind.IRI || this == OBJECT || (kind == TermKind.BLANK && this != PREDICATE);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
