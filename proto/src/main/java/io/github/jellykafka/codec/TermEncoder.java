package io.github.jellykafka.codec;

import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Node_Blank;
import org.apache.jena.graph.Node_Literal;
import org.apache.jena.graph.Node_Triple;
import org.apache.jena.graph.Node_URI;
import org.apache.jena.graph.Triple;
import org.apache.jena.sys.JenaSystem;
import org.apache.jena.vocabulary.RDF;
import org.jspecify.annotations.Nullable;

/**
 * Writes terms as messages, along one IRI sequence: all the terms of rows, and the triple terms and
 * namespaces of columns. It also decides what a stream with given options can hold.
 */
final class TermEncoder {
  static {
    // Touching one of Jena's constants before this leaves Jena broken for good.
    JenaSystem.init();
  }

  private static final String XSD_STRING = XSDDatatype.XSDstring.getURI();
  private static final String LANG_STRING = RDF.dtLangString.getURI();
  private static final String DIR_LANG_STRING = RDF.dtDirLangString.getURI();
  private static final int UNKNOWN = -2;
  private static final int MEMBERS = 4;

  private final JellyOptions options;
  private final WriterTables tables;
  private final LanguageTags languages = new LanguageTags();
  private @Nullable IriCoder coder;
  private int lastPrefix;
  private int lastName;
  private boolean blankNodes;

  TermEncoder(JellyOptions options, WriterTables tables) {
    if (options.messages()) {
      throw new JellyException("Streams of the type MESSAGES can be read, but not written");
    }
    this.options = options;
    this.tables = tables;
  }

  static int kind(Node node) {
    if (node instanceof Node_URI) {
      return TermKind.IRI;
    }
    if (node instanceof Node_Literal) {
      return TermKind.LITERAL;
    }
    if (node instanceof Node_Blank) {
      return TermKind.BLANK;
    }
    if (node instanceof Node_Triple) {
      return TermKind.TRIPLE;
    }
    throw new JellyException("it is a variable or other node that is no RDF term");
  }

  /** The refusal again, with the place of the term that caused it. */
  static JellyException refusal(int statement, Position position, JellyException cause) {
    String message =
        "Jelly cannot hold the %s of statement %d: %s"
            .formatted(position, statement + 1, cause.getMessage());
    return cause instanceof NotColumnar ? new NotColumnar(message) : new JellyException(message);
  }

  /** Starts a frame of columns, whose IRIs get their codes from the coder. */
  void startFrame(IriCoder frameCoder) {
    coder = frameCoder;
    forgetBlankNodes();
  }

  void forgetBlankNodes() {
    blankNodes = false;
  }

  void startSequence() {
    lastPrefix = 0;
    lastName = 0;
  }

  /** Makes the next IRI state its ids, whatever the reader saw last. */
  void breakSequence() {
    lastPrefix = options.prefixes() == 0 ? 0 : UNKNOWN;
    lastName = UNKNOWN;
  }

  boolean wroteBlankNodes() {
    return blankNodes;
  }

  void requireAllowed(Position position, int kind) {
    if (!position.allows(kind) && !options.generalized() && !isRdfStar(position, kind)) {
      String cause = TermKind.describe(kind) + " as " + position + " is generalized RDF, ";
      throw options.columnar()
          ? new NotColumnar(cause + "which only Jelly 1.1 (rows) can hold")
          : new JellyException(cause + "which the stream's options do not allow");
    }
  }

  /** RDF-star, which rows follow, also has quoted triples as subjects. */
  private boolean isRdfStar(Position position, int kind) {
    return !options.columnar() && position == Position.SUBJECT && kind == TermKind.TRIPLE;
  }

  /** Writes the term as a member of the oneof that starts at this field number. */
  void term(WireOutput out, int firstField, Position position, Node node, int depth) {
    boolean defaultGraph = position == Position.GRAPH && RdfBatch.isDefaultMarker(node);
    int kind = defaultGraph ? TermKind.DEFAULT_GRAPH : kind(node);
    if (!defaultGraph) {
      requireAllowed(position, kind);
    }
    int member = TermKind.member(position, kind);
    if (member < 0) {
      throw new JellyException("a triple term cannot name a graph");
    }
    int tag = (firstField + member) << 3 | Tags.LEN;
    switch (kind) {
      case TermKind.IRI -> iri(out, tag, node.getURI());
      case TermKind.BLANK -> blank(out, tag, node);
      case TermKind.LITERAL -> literal(out, tag, node);
      case TermKind.TRIPLE -> triple(out, tag, node.getTriple(), depth + 1);
      default -> out.start(tag, 0);
    }
  }

  static int firstField(Position position) {
    return 1 + MEMBERS * position.index;
  }

  void blank(WireOutput out, int tag, Node node) {
    blankNodes = true;
    out.string(tag, node.getBlankNodeLabel());
  }

  void triple(WireOutput out, int tag, Triple triple, int depth) {
    if (depth > Limits.NESTING) {
      throw new JellyException("triple terms nest more than " + Limits.NESTING + " deep");
    }
    if (!options.allowsTripleTerms()) {
      throw new JellyException("the stream's options do not allow triple terms");
    }
    int message = out.open(tag);
    inTriple(out, Position.SUBJECT, triple.getSubject(), depth);
    inTriple(out, Position.PREDICATE, triple.getPredicate(), depth);
    inTriple(out, Position.OBJECT, triple.getObject(), depth);
    out.close(message);
  }

  private void inTriple(WireOutput out, Position position, Node node, int depth) {
    if (node instanceof Node_URI iri) {
      iri(out, firstField(position) << 3 | Tags.LEN, iri.getURI());
    } else {
      term(out, firstField(position), position, node, depth);
    }
  }

  void namespace(WireOutput out, int tag, String name, String iri) {
    try {
      int message = out.open(tag);
      out.string(Tags.NAMESPACE_NAME, name);
      iri(out, Tags.NAMESPACE_VALUE, iri);
      out.close(message);
    } catch (JellyException e) {
      throw new JellyException("Jelly cannot hold a prefix declaration: " + e.getMessage());
    }
  }

  /** The id of an untagged literal's datatype, or 0 for a string. */
  @SuppressWarnings("ReferenceEquality") // Only a short cut.
  int datatype(Node literal) {
    RDFDatatype datatype = literal.getLiteralDatatype();
    if (datatype == XSDDatatype.XSDstring) {
      return 0;
    }
    if (Literals.tooLong(literal.getLiteralLexicalForm(), datatype)) {
      throw new JellyException("it is a number of over " + Limits.NUMBER_LENGTH + " characters");
    }
    int id = tables.recentDatatype(datatype);
    return id != 0 ? id : newDatatype(datatype);
  }

  private int newDatatype(RDFDatatype datatype) {
    String iri = datatype.getURI();
    if (XSD_STRING.equals(iri)) {
      return 0;
    }
    if (options.datatypes() == 0) {
      throw new JellyException("it has a datatype, and the datatype table is off");
    }
    if (options.columnar() && needsLanguage(iri)) {
      throw new NotColumnar(
          "only Jelly 1.1 (rows) can hold a literal of the type " + iri + " with no language");
    }
    return tables.datatype(datatype);
  }

  static boolean needsLanguage(String datatype) {
    return LANG_STRING.equals(datatype) || DIR_LANG_STRING.equals(datatype);
  }

  /** The number of a tagged literal's direction, having checked that a reader takes both. */
  int direction(Node literal) {
    if (languages.canonical(literal.getLiteralLanguage()) == null) {
      throw new JellyException("its language tag is malformed");
    }
    int direction = LanguageTags.number(literal.getLiteralBaseDirection());
    if (direction != 0 && !options.allowsDirections()) {
      throw new JellyException(
          "it has a base direction, which needs Jelly 1.2 (columns) and so rules out"
              + " generalized RDF");
    }
    return direction;
  }

  private void literal(WireOutput out, int tag, Node literal) {
    int message = out.open(tag);
    out.string(Tags.LITERAL_LEX, literal.getLiteralLexicalForm());
    if (literal.getLiteralLanguage().isEmpty()) {
      out.number(Tags.LITERAL_DATATYPE, datatype(literal));
    } else {
      out.string(Tags.LITERAL_LANGUAGE, literal.getLiteralLanguage());
      out.number(Tags.LITERAL_DIRECTION, direction(literal));
    }
    out.close(message);
  }

  private void iri(WireOutput out, int tag, String iri) {
    int code = coder == null ? tables.iri(iri) : coder.code(iri);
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
