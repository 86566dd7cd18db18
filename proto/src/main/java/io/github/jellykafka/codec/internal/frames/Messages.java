package io.github.jellykafka.codec.internal.frames;

import io.github.jellykafka.codec.internal.tables.TermResolver;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.StatementsBuilder;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.terms.TermTableBuilder;
import io.github.jellykafka.codec.internal.wire.Numbers;
import io.github.jellykafka.codec.internal.wire.WireInput;

/**
 * Keeps the blank nodes of a stream's messages apart, by putting the message's number in each
 * label. The frames of a grouped stream of rows are messages too.
 */
final class Messages {
  /** What a rebuilt term counts against the limit on expansion, besides its label. */
  private static final int TERM_BYTES = 8;

  private final WireInput in;
  private final TermResolver resolver;
  private final StatementsBuilder statements;
  private final TermTableBuilder terms;

  private long number;

  /** What the labels of the rows in hand start with; none until one is needed. */
  private int scope;

  Messages(WireInput in, TermResolver resolver, StatementsBuilder statements) {
    this.in = in;
    this.resolver = resolver;
    this.statements = statements;
    this.terms = statements.terms();
  }

  void startStream() {
    number = 0;
  }

  void close() {
    number++;
  }

  /**
   * Relabels the batch from a frame's first row on. Rows after the lengths stay in the open one.
   */
  void separate(int firstRow, Numbers lengths) {
    int from = firstRow;
    while (lengths.more()) {
      int length = lengths.next();
      if (length < 0 || length > statements.size() - from) {
        throw in.damaged("The message lengths add up to more than the frame's statements");
      }
      relabel(from, from + length);
      from += length;
      close();
    }
    relabel(from, statements.size());
  }

  /** Relabels a frame that is one message. */
  void whole(int firstRow) {
    relabel(firstRow, statements.size());
    close();
  }

  private void relabel(int from, int to) {
    String prefix = resolver.labelPrefix();
    if (prefix == null) {
      return; // A scope is made for the first blank node, so there is none.
    }
    scope = TermTable.NONE;
    for (Position position : Position.OF_QUAD) {
      int[] cells = statements.cells(position);
      int start = statements.start(position);
      // A run of one term is renamed once: a few bytes of input can make it long.
      int before = TermTable.NONE;
      int after = TermTable.NONE;
      for (int at = start + from; at < start + to; at++) {
        if (cells[at] != before) {
          before = cells[at];
          after = rename(before, prefix);
        }
        cells[at] = after;
      }
    }
  }

  private int rename(int id, String prefix) {
    resolver.spend(TERM_BYTES);
    if (terms.kind(id) == TermKind.TRIPLE) {
      return terms.triple(
          rename(terms.part(id, Position.SUBJECT), prefix),
          rename(terms.part(id, Position.PREDICATE), prefix),
          rename(terms.part(id, Position.OBJECT), prefix));
    }
    if (terms.kind(id) != TermKind.BLANK) {
      return id;
    }
    resolver.spend(terms.textLength(id));
    if (scope == TermTable.NONE) {
      scope = terms.scope(prefix + number + "m");
    }
    return terms.add(TermKind.BLANK, scope, terms.from(id), terms.length(id));
  }
}
