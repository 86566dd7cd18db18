package io.github.jellykafka.codec.internal.rows;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.PhysicalType;
import io.github.jellykafka.codec.internal.tables.TermCoder;
import io.github.jellykafka.codec.internal.tables.WriterTables;
import io.github.jellykafka.codec.internal.terms.LanguageTags;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireOutput;

/**
 * Writes terms as messages, along one IRI sequence: all the terms of rows, and the triple terms and
 * namespaces of columns. It also decides what a stream with given options can hold.
 */
public final class TermEncoder {
  private static final int UNKNOWN = -2;
  private static final int MEMBERS = 4;

  private final JellyOptions options;
  private final WriterTables tables;
  private final TermCoder coder;

  private int lastPrefix;
  private int lastName;
  private boolean blankNodes;

  /** An encoder of the terms that the coder is on. */
  public TermEncoder(JellyOptions options, WriterTables tables, TermCoder coder) {
    if (options.messages()) {
      throw new JellyException("Streams of the type MESSAGES can be read, but not written");
    }
    this.options = options;
    this.tables = tables;
    this.coder = coder;
  }

  /** The refusal again, with the place of the term that caused it. */
  public static JellyException refusal(int row, Position position, JellyException cause) {
    String message = position.refusal(row, cause);
    return cause instanceof NotColumnar ? new NotColumnar(message) : new JellyException(message);
  }

  /** Refuses named graphs if the stream is one of triples. */
  public void requireGraphsFit(PackedStatements statements) {
    if (statements.hasNamedGraphs() && options.physicalType() == PhysicalType.TRIPLES) {
      int row = 0;
      while (statements.graph(row) == TermTable.NONE) {
        row++;
      }
      throw new JellyException(
          "Statement %d is in a named graph, which a stream of triples cannot hold"
              .formatted(row + 1));
    }
  }

  public void forgetBlankNodes() {
    blankNodes = false;
  }

  public boolean wroteBlankNodes() {
    return blankNodes;
  }

  public void startSequence() {
    lastPrefix = 0;
    lastName = 0;
  }

  public void requireAllowed(Position position, int kind) {
    if (!position.allows(kind) && !options.generalized() && !isRdfStar(position, kind)) {
      String cause = TermKind.describe(kind) + " as " + position + " is generalized RDF, ";
      throw options.columnar()
          ? new NotColumnar(cause + "which only Jelly 1.1 (rows) can hold")
          : new JellyException(cause + "which the stream's options do not allow");
    }
  }

  /** Writes a term's text as a field. */
  public static void text(WireOutput out, int tag, TermTable terms, int id) {
    out.bytes(tag, terms.bytes(id), terms.from(id), terms.length(id));
  }

  public void blank(WireOutput out, int tag, int blank) {
    blankNodes = true;
    TermTable terms = coder.terms();
    int scope = terms.head(blank);
    if (scope == TermTable.NONE) {
      text(out, tag, terms, blank);
    } else {
      out.start(tag, terms.length(scope) + terms.length(blank));
      out.raw(terms.bytes(scope), terms.from(scope), terms.length(scope));
      out.raw(terms.bytes(blank), terms.from(blank), terms.length(blank));
    }
  }

  public void triple(WireOutput out, int tag, int triple) {
    if (!options.allowsTripleTerms()) {
      throw new JellyException("the stream's options do not allow triple terms");
    }
    int message = out.open(tag);
    inTriple(out, Position.SUBJECT, triple);
    inTriple(out, Position.PREDICATE, triple);
    inTriple(out, Position.OBJECT, triple);
    out.close(message);
  }

  public void namespace(WireOutput out, int tag, String name, String iri) {
    try {
      int message = out.open(tag);
      out.string(Tags.NAMESPACE_NAME, name);
      iri(out, Tags.NAMESPACE_VALUE, coder.code(iri));
      out.close(message);
    } catch (JellyException e) {
      throw new JellyException("Jelly cannot hold a prefix declaration: " + e.getMessage());
    }
  }

  /** The id of a datatype. */
  public int datatype(int iri) {
    int known = coder.knownDatatype(iri);
    return known != 0 ? known : newDatatype(iri);
  }

  /** The number of a language's direction, having checked that the stream takes it. */
  public int direction(int language) {
    int direction = coder.terms().direction(language);
    if (direction != LanguageTags.NO_DIRECTION && !options.allowsDirections()) {
      throw new JellyException(
          "it has a base direction, which needs Jelly 1.2 (columns) and so rules out"
              + " generalized RDF");
    }
    return direction;
  }

  /** Makes the next IRI state its ids, whatever the reader saw last. */
  void breakSequence() {
    lastPrefix = options.prefixes() == 0 ? 0 : UNKNOWN;
    lastName = UNKNOWN;
  }

  static int firstField(Position position) {
    return 1 + MEMBERS * position.index;
  }

  /** Writes the term as a member of the oneof that starts at this field number. */
  void term(WireOutput out, int firstField, Position position, int id) {
    int kind = coder.terms().kind(id);
    if (kind != TermKind.DEFAULT_GRAPH) {
      requireAllowed(position, kind);
    }
    int member = TermKind.member(position, kind);
    if (member < 0) {
      throw new JellyException("a triple term cannot name a graph");
    }
    int tag = (firstField + member) << 3 | Tags.LEN;
    switch (kind) {
      case TermKind.IRI -> iri(out, tag, coder.code(id));
      case TermKind.BLANK -> blank(out, tag, id);
      case TermKind.LITERAL -> literal(out, tag, id);
      case TermKind.TRIPLE -> triple(out, tag, id);
      default -> out.start(tag, 0);
    }
  }

  /** RDF-star, which rows follow, also has quoted triples as subjects. */
  private boolean isRdfStar(Position position, int kind) {
    return !options.columnar() && position == Position.SUBJECT && kind == TermKind.TRIPLE;
  }

  private void inTriple(WireOutput out, Position position, int triple) {
    int part = coder.terms().part(triple, position);
    if (coder.terms().kind(part) == TermKind.IRI) {
      iri(out, firstField(position) << 3 | Tags.LEN, coder.code(part));
    } else {
      term(out, firstField(position), position, part);
    }
  }

  private int newDatatype(int iri) {
    if (options.datatypes() == 0) {
      throw new JellyException("it has a datatype, and the datatype table is off");
    }
    if (options.columnar() && coder.terms().needsLanguage(iri)) {
      throw new NotColumnar(
          "only Jelly 1.1 (rows) can hold a literal of the type %s with no language"
              .formatted(coder.terms().text(iri)));
    }
    return coder.newDatatype(iri);
  }

  private void literal(WireOutput out, int tag, int literal) {
    TermTable terms = coder.terms();
    int message = out.open(tag);
    text(out, Tags.LITERAL_LEX, terms, literal);
    int qualifier = terms.qualifier(literal);
    if (terms.kind(qualifier) == TermKind.LANGUAGE) {
      text(out, Tags.LITERAL_LANGUAGE, terms, qualifier);
      out.number(Tags.LITERAL_DIRECTION, direction(qualifier));
    } else if (qualifier != TermTable.NONE) {
      out.number(Tags.LITERAL_DATATYPE, datatype(qualifier));
    }
    out.close(message);
  }

  private void iri(WireOutput out, int tag, int code) {
    int prefix = WriterTables.prefixOf(code);
    int name = WriterTables.nameOf(code);
    if (prefix == 0 && lastPrefix != 0) {
      prefix = tables.emptyPrefix();
    }
    int message = out.open(tag);
    out.number(Tags.IRI_PREFIX, prefix == lastPrefix ? 0 : prefix);
    out.number(Tags.IRI_NAME, name == lastName + 1 ? 0 : name);
    out.close(message);
    lastPrefix = prefix;
    lastName = name;
  }
}
