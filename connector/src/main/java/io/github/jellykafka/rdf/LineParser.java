package io.github.jellykafka.rdf;

import static io.github.jellykafka.rdf.OpenBatch.DEFAULT_GRAPH;
import static io.github.jellykafka.rdf.TextWindow.END;

import java.io.IOException;

/** The grammar of N-Triples and N-Quads. */
final class LineParser {
  private static final int SLOTS_PER_STATEMENT = 4;

  /** A line with more statements than fill these slots does not wait for its end. */
  private static final int MOST_SLOTS = 1024;

  private final TextWindow text;
  private final Tokens tokens;
  private final OpenBatch batch;
  private final TermReader terms;
  private final boolean quads;

  LineParser(TextWindow text, OpenBatch batch, Reading reading) {
    this.text = text;
    this.tokens = new Tokens(text, true);
    this.batch = batch;
    this.terms = new TermReader(tokens, batch, reading);
    this.quads = reading.syntax() == RdfSyntax.NQUADS;
  }

  void parse() throws IOException {
    while (true) {
      int first = tokens.nextAfterByteOrderMark();
      if (first == END) {
        return;
      }
      if (TextWindow.isBreak(first)) {
        text.countBreak(text.position++);
      } else {
        line();
      }
    }
  }

  /** Adds nothing until the whole line is known to be good: a stray dot may stand in it. */
  private void line() throws IOException {
    int start = batch.top();
    int next;
    do {
      statement();
      next = tokens.next();
    } while (!TextWindow.isBreak(next) && next != END && batch.top() < MOST_SLOTS);
    int end = batch.top();
    for (int slot = start; slot < end; slot += SLOTS_PER_STATEMENT) {
      batch.add(slot, slot + 1, slot + 2, slot + 3);
    }
    batch.drop(start);
    batch.flushIfFull();
  }

  private void statement() throws IOException {
    terms.resource("subject");
    terms.predicate();
    terms.object();
    int next = tokens.next();
    if (quads && (next == '<' || next == '_')) {
      batch.asGraph(terms.resource("graph"));
      next = tokens.next();
    } else {
      batch.hold(batch.id(DEFAULT_GRAPH));
    }
    if (next != '.') {
      throw tokens.expected("'.'");
    }
    text.position++;
  }
}
