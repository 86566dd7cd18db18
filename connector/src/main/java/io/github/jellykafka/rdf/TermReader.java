package io.github.jellykafka.rdf;

import static io.github.jellykafka.codec.internal.terms.TermTable.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTableBuilder;
import io.github.jellykafka.rdf.OpenBatch.Head;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the terms of N-Triples, N-Quads, Turtle and TriG: all that states nothing by itself. Each
 * is {@linkplain OpenBatch#hold held} in the next slot, which is returned.
 */
final class TermReader {
  private static final byte[] TYPE = rdf("type");

  final IriReader iris;

  private final Tokens tokens;
  private final TextWindow text;
  private final OpenBatch batch;
  private final TermTableBuilder terms;
  private final LiteralReader literals;
  private final Labels labels;

  /** Whether Turtle's short forms are allowed. */
  private final boolean turtle;

  private @Nullable Head scope;
  private long anonymousNodes;
  private int depth;

  TermReader(Tokens tokens, OpenBatch batch, Reading reading) {
    this.tokens = tokens;
    this.text = tokens.text;
    this.batch = batch;
    this.terms = batch.terms;
    this.iris = new IriReader(tokens, batch, reading);
    this.literals = new LiteralReader(tokens, terms, iris, reading.strict());
    this.labels = reading.labels();
    this.turtle = !reading.isLineBased();
  }

  static byte[] rdf(String name) {
    return "http://www.w3.org/1999/02/22-rdf-syntax-ns#".concat(name).getBytes(UTF_8);
  }

  /** An IRI or a blank node, in the role that an error names. */
  int resource(String role) throws IOException {
    int id = resourceIfAny(tokens.next());
    if (id == NONE) {
      throw tokens.expected("an IRI or a blank node as the " + role);
    }
    return batch.hold(id);
  }

  int predicate() throws IOException {
    int first = tokens.next();
    int id = first == '<' || turtle ? iris.read(first) : NONE;
    if (id != NONE) {
      return batch.hold(id);
    }
    if (turtle && first == 'a' && tokens.endOfWord(text.position) == text.position + 1) {
      text.position++;
      return iri(TYPE);
    }
    throw tokens.expected("an IRI as the predicate");
  }

  int object() throws IOException {
    int first = tokens.next();
    if (first == '"' || (first == '\'' && turtle)) {
      int quotes = turtle && tokens.startsTwo(text.position + 1, first) ? 3 : 1;
      return batch.hold(literals.string(first, quotes));
    }
    int id = resourceIfAny(first);
    if (id == NONE && turtle) {
      id = literals.bare(first);
    }
    return id != NONE ? batch.hold(id) : tripleTerm();
  }

  int iri(byte[] iri) {
    return batch.hold(terms.iri(iri, 0, iri.length));
  }

  /** A blank node that no other place in the document names. */
  int anonymous() {
    return batch.hold(newBlankNode());
  }

  /** The triple term of the terms in these slots. */
  int triple(int subject, int predicate, int object) {
    int inner = batch.id(object);
    for (int levels = 1; terms.kind(inner) == TermKind.TRIPLE; levels++) {
      if (levels == Limits.TRIPLE_TERM_DEPTH) {
        throw text.error(text.position, Limits.TRIPLE_TERMS_TOO_DEEP);
      }
      inner = terms.part(inner, Position.OBJECT);
    }
    return batch.hold(terms.triple(batch.id(subject), batch.id(predicate), batch.id(object)));
  }

  /** Moves past the opening bracket at the position. Counting them bounds the recursion. */
  void open(String bracket) {
    if (++depth > Limits.NESTING) {
      throw text.error(text.position, Limits.tooDeep(Limits.NESTING));
    }
    text.position += bracket.length();
  }

  void close(String bracket) throws IOException {
    tokens.expect(bracket);
    depth--;
  }

  /** The number of brackets that are open. */
  int depth() {
    return depth;
  }

  private int tripleTerm() throws IOException {
    if (!tokens.isAt("<<(")) {
      throw tokens.expected("an object");
    }
    open("<<(");
    int subject = resource("subject");
    int triple = triple(subject, predicate(), object());
    close(")>>");
    return batch.collapse(subject, triple);
  }

  private int resourceIfAny(int first) throws IOException {
    if (first == '_') {
      return labelled();
    }
    if (first == '[' && turtle) {
      open("[");
      close("]");
      return newBlankNode();
    }
    return first == '<' || turtle ? iris.read(first) : NONE;
  }

  private int labelled() throws IOException {
    if (!tokens.skip("_:")) {
      return NONE;
    }
    int from = text.position;
    int to = tokens.endOfLabel(from, false);
    if (to == from) {
      throw tokens.expected("the label of a blank node");
    }
    text.position = to;
    if (!labels.areKept()) {
      return terms.blank(scope(), text.bytes, from, to);
    }
    // Only a label that a writer had to spell differently has a hyphen as its second character.
    boolean spelled = to - from > 1 && text.bytes[from + 1] == '-';
    return spelled ? spelled(from, to) : terms.blank(NONE, text.bytes, from, to);
  }

  private int spelled(int from, int to) {
    String label = labels.of(text.text(from, to));
    if (TermRules.hasLoneSurrogate(label)) {
      throw text.error(from, "The label stands for half of a surrogate pair");
    }
    byte[] utf8 = label.getBytes(UTF_8);
    return terms.blank(NONE, utf8, 0, utf8.length);
  }

  private int newBlankNode() {
    return terms.add(TermKind.BLANK, scope(), Labels.anonymous(anonymousNodes++));
  }

  private int scope() {
    if (scope == null) {
      scope = new Head(labels.scope().getBytes(UTF_8));
    }
    return batch.idOf(scope);
  }
}
