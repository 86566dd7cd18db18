package io.github.jellykafka.rdf;

import static io.github.jellykafka.rdf.OpenBatch.DEFAULT_GRAPH;
import static io.github.jellykafka.rdf.TextWindow.END;

import io.github.jellykafka.rdf.Unescaped.Place;
import java.io.IOException;
import java.util.Locale;

/**
 * The grammar of Turtle and TriG. Terms are known by their {@linkplain OpenBatch slots}.
 *
 * <p>Stored offsets count statements, and the labels of anonymous nodes count those nodes. So no
 * release may change the order in which either is made.
 */
final class TurtleParser {
  private static final byte[] FIRST = TermReader.rdf("first");
  private static final byte[] REST = TermReader.rdf("rest");
  private static final byte[] NIL = TermReader.rdf("nil");
  private static final byte[] REIFIES = TermReader.rdf("reifies");

  private final TextWindow text;
  private final Tokens tokens;
  private final OpenBatch batch;
  private final TermReader terms;
  private final boolean trig;

  private int graph = DEFAULT_GRAPH;
  private boolean inBraces;

  TurtleParser(TextWindow text, OpenBatch batch, Reading reading) {
    this.text = text;
    this.tokens = new Tokens(text, false);
    this.batch = batch;
    this.terms = new TermReader(tokens, batch, reading);
    this.trig = reading.syntax() == RdfSyntax.TRIG;
  }

  void parse() throws IOException {
    int bottom = batch.top();
    while (tokens.nextAfterByteOrderMark() != END) {
      topLevel();
      batch.drop(bottom);
      batch.flushIfFull();
    }
  }

  private void topLevel() throws IOException {
    if (tokens.isAt("@")) {
      int end = tokens.endOfTag(text.position + 1);
      if (!directive(text.text(text.position + 1, end), end)) {
        throw tokens.expected("@prefix, @base or @version");
      }
      tokens.expect(".");
    } else if (trig && tokens.isAt("{")) {
      braces(DEFAULT_GRAPH);
    } else if (!keyword()) {
      triples();
    }
  }

  /** Reads what starts with PREFIX, BASE, VERSION or GRAPH, in any case; false for all else. */
  private boolean keyword() throws IOException {
    int end = tokens.endOfWord(text.position);
    if (end == text.position || text.peek(end) == ':') {
      return false;
    }
    String word = text.text(text.position, end).toLowerCase(Locale.ROOT);
    if (trig && word.equals("graph")) {
      text.position = end;
      braces(terms.resource("graph"));
      return true;
    }
    return directive(word, end);
  }

  private boolean directive(String name, int end) throws IOException {
    int start = text.position;
    text.position = end;
    switch (name) {
      case "prefix" -> terms.iris.declarePrefix();
      case "base" -> terms.iris.declareBase();
      case "version" -> version();
      default -> {
        text.position = start;
        return false;
      }
    }
    return true;
  }

  private void version() throws IOException {
    int quote = tokens.next();
    if ((quote != '"' && quote != '\'') || tokens.startsTwo(text.position + 1, quote)) {
      throw tokens.expected("a version in quotes");
    }
    int close = tokens.endOfString(text.position + 1, quote, 1);
    // A version is only a hint, but its escapes must be sound.
    new Unescaped(text, false).read(text.position + 1, close, tokens.escaped, Place.STRING);
    text.position = close + 1;
  }

  private void braces(int name) throws IOException {
    if (tokens.next() != '{') {
      throw tokens.expected("'{'");
    }
    terms.open("{");
    batch.asGraph(name);
    graph = name;
    inBraces = true;
    int bottom = batch.top();
    while (tokens.next() != '}') {
      triples();
      batch.drop(bottom);
      batch.flushIfFull();
    }
    terms.close("}");
    graph = DEFAULT_GRAPH;
    inBraces = false;
  }

  /** A subject and all that is said of it; or in TriG, a graph's name and its braces. */
  private void triples() throws IOException {
    int first = tokens.next();
    boolean mayBeGraph = trig && !inBraces && first != '(';
    boolean mayStandAlone = false;
    int subject;
    if (first == '[') {
      subject = terms.anonymous();
      mayStandAlone = properties(subject);
    } else if (isAtReifiedTriple(first)) {
      subject = reifiedTriple();
      mayStandAlone = true;
    } else {
      subject = first == '(' ? list() : terms.resource("subject");
    }
    int next = tokens.next();
    if (mayBeGraph && !mayStandAlone && next == '{') {
      braces(subject);
      return;
    }
    // Turtle files that end in [ ... ] without a dot have always been read, and lack nothing.
    if (first == '[' && mayStandAlone && next == END && !trig) {
      return;
    }
    if (!mayStandAlone || !closes(next, '.')) {
      predicates(subject, '.');
    }
    if (!inBraces || tokens.next() != '}') {
      tokens.expect(".");
    }
  }

  /** Reads square brackets; true if they said anything of their node. */
  private boolean properties(int node) throws IOException {
    terms.open("[");
    boolean any = tokens.next() != ']';
    if (any) {
      predicates(node, ']');
    }
    terms.close("]");
    return any;
  }

  /** Reads predicates with their objects, up to the token that starts with the closer. */
  private void predicates(int subject, char closer) throws IOException {
    while (true) {
      int predicate = terms.predicate();
      int next = objects(subject, predicate, closer);
      batch.drop(predicate);
      if (next != ';') {
        return;
      }
      while (next == ';') {
        text.position++;
        next = tokens.next();
      }
      if (closes(next, closer)) {
        return;
      }
    }
  }

  /** Gives the first byte of the token after them. */
  private int objects(int subject, int predicate, char closer) throws IOException {
    while (true) {
      int object = object();
      int next = tokens.next();
      // Only a token that may follow shows that the object was not cut short.
      if (next != ';' && next != ',' && !closes(next, closer) && !isAtAnnotation(next)) {
        throw tokens.expected("',', ';' or '" + (closer == '|' ? "|}" : closer) + "'");
      }
      add(subject, predicate, object);
      for (; isAtAnnotation(next); next = tokens.next()) {
        annotation(subject, predicate, object);
      }
      batch.drop(object);
      if (next != ',') {
        return next;
      }
      text.position++;
    }
  }

  private boolean closes(int next, char closer) {
    return next == closer || (next == '}' && closer == '.' && inBraces);
  }

  private int object() throws IOException {
    int first = tokens.next();
    if (first == '[') {
      int node = terms.anonymous();
      properties(node);
      return node;
    }
    if (first == '(') {
      return list();
    }
    return isAtReifiedTriple(first) ? reifiedTriple() : terms.object();
  }

  private int list() throws IOException {
    terms.open("(");
    int head = terms.iri(NIL);
    int last = terms.iri(NIL);
    boolean empty = true;
    for (; tokens.next() != ')'; empty = false) {
      int member = object();
      requireMoreOfList();
      int cell = terms.anonymous();
      if (empty) {
        batch.set(head, batch.id(cell));
      } else {
        add(last, terms.iri(REST), cell);
      }
      add(cell, terms.iri(FIRST), member);
      batch.collapse(last, cell);
    }
    if (!empty) {
      add(last, terms.iri(REST), terms.iri(NIL));
    }
    terms.close(")");
    batch.drop(last);
    return head;
  }

  /** If the list cannot go on, its last member may have been cut short. */
  private void requireMoreOfList() throws IOException {
    int next = tokens.next();
    if (next == END || (next == '.' && !Tokens.isDigit(text.peek(text.position + 1)))) {
      throw tokens.expected("')'");
    }
  }

  private boolean isAtReifiedTriple(int first) throws IOException {
    return first == '<' && tokens.isAt("<<") && !tokens.isAt("<<(");
  }

  /** Gives its reifier. */
  private int reifiedTriple() throws IOException {
    terms.open("<<");
    int subject = isAtReifiedTriple(tokens.next()) ? reifiedTriple() : terms.resource("subject");
    int predicate = terms.predicate();
    int object = isAtReifiedTriple(tokens.next()) ? reifiedTriple() : terms.object();
    int reifier = reifier();
    terms.close(">>");
    add(reifier, terms.iri(REIFIES), terms.triple(subject, predicate, object));
    return batch.collapse(subject, reifier);
  }

  private boolean isAtAnnotation(int first) throws IOException {
    return first == '~' || (first == '{' && tokens.isAt("{|"));
  }

  /** A reifier, a block of statements about one, or both. */
  private void annotation(int subject, int predicate, int object) throws IOException {
    int reifier = reifier();
    int next = tokens.next();
    if (next == END || (next == '.' && !endsStatements())) {
      throw tokens.expected("the rest of the statement");
    }
    add(reifier, terms.iri(REIFIES), terms.triple(subject, predicate, object));
    if (next == '{' && tokens.isAt("{|")) {
      terms.open("{|");
      predicates(reifier, '|');
      terms.close("|}");
    }
    batch.drop(reifier);
  }

  /** Whether a dot may stand here. Within brackets, it is the rest of a name that was cut. */
  private boolean endsStatements() {
    return terms.depth() == (inBraces ? 1 : 0);
  }

  /** The node that a tilde names, or else a new one. */
  private int reifier() throws IOException {
    if (tokens.next() != '~') {
      return terms.anonymous();
    }
    text.position++;
    int next = tokens.next();
    return ",;.]{|}~>".indexOf(next) >= 0 ? terms.anonymous() : terms.resource("reifier");
  }

  private void add(int subject, int predicate, int object) {
    batch.add(subject, predicate, object, graph);
    batch.flushIfFull();
  }
}
