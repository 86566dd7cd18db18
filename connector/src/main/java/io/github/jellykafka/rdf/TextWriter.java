package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import java.io.IOException;
import java.io.OutputStream;

/**
 * What the line and block writers share: a batch's text is handed over only once all of it is known
 * to be writable. A small record can stand for gigabytes of text, so a long text is never held
 * whole. It is made in parts, twice: first to check it, then to write it.
 */
abstract class TextWriter implements BatchWriter {
  static final int PART_BYTES = 4 << 20;

  /** A little more than a usual line of N-Triples. */
  private static final int USUAL_STATEMENT_BYTES = 192;

  final TextBuffer text;
  final TermSpeller speller;
  private final OutputStream out;

  TextWriter(TermSpeller speller, OutputStream out) {
    this.text = speller.text;
    this.speller = speller;
    this.out = out;
  }

  /** Adds a statement to the text. Rows come in order, but may start again at 0. */
  abstract void statement(PackedStatements statements, int row);

  @Override
  public void write(RdfBatch batch) throws IOException {
    write(new byte[0], TermSpeller.statementsOf(batch));
  }

  /** Writes a heading and the statements, or neither. */
  final void write(byte[] heading, PackedStatements statements) throws IOException {
    try {
      text.reserve((int) Math.min(PART_BYTES, (long) USUAL_STATEMENT_BYTES * statements.size()));
      int next = spellPart(statements, 0);
      if (next < statements.size()) {
        check(statements, next);
        next = spellPart(statements, 0);
      }
      out.write(heading);
      text.writeTo(out);
      while (next < statements.size()) {
        next = spellPart(statements, next);
        text.writeTo(out);
      }
    } finally {
      speller.end();
    }
  }

  private void check(PackedStatements statements, int from) {
    for (int row = from; row < statements.size(); ) {
      row = spellPart(statements, row);
    }
  }

  /** Replaces the text with the part that starts at this row, and returns the row after it. */
  private int spellPart(PackedStatements statements, int from) {
    speller.begin(statements.terms());
    int row = from;
    while (row < statements.size() && text.size() < PART_BYTES) {
      statement(statements, row++);
    }
    return row;
  }
}
