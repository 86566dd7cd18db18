package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.TermTable;
import java.io.OutputStream;

/** Writes N-Quads, which without named graphs is N-Triples. */
final class LineWriter extends TextWriter {
  LineWriter(OutputStream out) {
    super(new TermSpeller(new TextBuffer()), out);
  }

  @Override
  void statement(PackedStatements statements, int row) {
    speller.triple(statements, row);
    if (statements.graph(row) != TermTable.NONE) {
      text.ascii(' ');
      speller.graph(statements.graph(row));
    }
    text.ascii(" .\n");
  }
}
