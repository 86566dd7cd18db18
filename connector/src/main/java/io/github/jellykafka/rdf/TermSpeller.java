package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.nodes.NodeMaker;
import io.github.jellykafka.codec.internal.terms.LanguageTags;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import java.util.HexFormat;

/**
 * Spells packed terms as N-Triples does. No term can break out of its place, and one that would not
 * read back unchanged raises an {@link RdfException}. Only such a refusal makes a Jena node.
 *
 * <p>Subclasses say what Turtle and SPARQL spell otherwise. Not thread-safe.
 */
public class TermSpeller {
  /** The characters that have an escape of one letter, and those letters. */
  private static final String NAMED = "\"\\\n\r\t\b\f";

  private static final String NAMES = "\"\\nrtbf";

  private static final int REUSED_BYTES = 96 << 10;

  protected final TextBuffer text;
  private final Spellings spellings;
  private TermTable terms = TermTable.EMPTY;

  /** Adds to this text, which nothing else may empty. */
  public TermSpeller(TextBuffer text) {
    this.text = text;
    this.spellings = new Spellings(text);
  }

  /**
   * The batch's statements, ready to be spelled.
   *
   * @throws RdfException if it was made of quads that hold a variable, say
   */
  public static PackedStatements statementsOf(RdfBatch batch) {
    try {
      return batch.packed();
    } catch (JellyException e) {
      throw new RdfException("A term cannot be written. " + RdfException.quote(e.getMessage()), e);
    }
  }

  /** Starts an empty text, for terms of this table. */
  public final void begin(TermTable table) {
    terms = table;
    text.cutTo(0);
    spellings.startOn(table);
  }

  /**
   * Prepares for more terms of a table, for a caller that has no more use for the text so far. That
   * is kept for a while all the same, since its spellings serve again.
   *
   * @return where the new text starts
   */
  @SuppressWarnings("ReferenceEquality") // Tables have no other equality.
  public final int goOnWith(TermTable table) {
    // To begin takes time for each term of the table, so a large table begins less often.
    if (table != terms || text.size() > Math.max(REUSED_BYTES, table.count())) {
      begin(table);
    }
    return text.size();
  }

  /** Lets go of the table and the text. */
  public final void end() {
    terms = TermTable.EMPTY;
    text.clear();
    spellings.end();
  }

  /** Adds the subject, predicate and object of a statement, with spaces between them. */
  public final void triple(PackedStatements statements, int row) {
    triple(statements.subject(row), statements.predicate(row), statements.object(row));
  }

  /** Adds a term of any kind, with no line break in it. */
  public final void term(int id) {
    if (!spellings.repeat(id)) {
      int start = text.size();
      spell(id);
      spellings.remember(id, start);
    }
  }

  final void subject(int id) {
    term(allowed(id, Position.SUBJECT, "A subject must be an IRI or a blank node: "));
  }

  final void predicate(int id) {
    term(allowed(id, Position.PREDICATE, "A predicate must be an IRI: "));
  }

  final void graph(int id) {
    term(allowed(id, Position.GRAPH, "A graph name must be an IRI or a blank node: "));
  }

  /** Adds the text of an IRI, or a part of it. The array must have a word to spare. */
  final void escapeIri(byte[] bytes, int from, int end) {
    for (int at = from; at < end; ) {
      int barred = Escapes.firstInIri(bytes, at, end);
      text.append(bytes, at, barred);
      if (barred < end) {
        escapeInIri(bytes[barred]);
      }
      at = barred + 1;
    }
  }

  /** To be called between texts, when IRIs are from now on spelled otherwise. */
  final void forgetSpellings() {
    spellings.forgetShared();
  }

  /** The table of the terms that are being spelled. */
  protected final TermTable terms() {
    return terms;
  }

  protected void iri(int id) {
    int start = text.ascii('<').size();
    if (terms.head(id) != TermTable.NONE) {
      term(terms.head(id));
    }
    partOfIri(id);
    if (!TermRules.hasScheme(text.array(), start, text.size())) {
      throw new RdfException(
          "An IRI must be absolute, or it would change meaning when read: "
              + RdfException.quote(terms.text(id)));
    }
    text.ascii('>');
  }

  protected void blankNode(int id) {
    int start = text.ascii("_:").size();
    text.appendText(terms, id);
    if (!BlankLabels.isPlain(text.array(), start, text.size())) {
      text.cutTo(start);
      text.ascii(BlankLabels.spell(terms.text(id)));
    }
  }

  /** Adds the datatype of a literal that has no language tag. */
  protected void datatype(int iri) {
    if (terms.needsLanguage(iri)) {
      throw new RdfException("A literal of type <" + terms.text(iri) + "> needs a language tag");
    }
    term(iri);
  }

  /** Adds the escape of a character that an IRI cannot hold as it is. */
  protected void escapeInIri(byte character) {
    escapeAsNumber(character);
  }

  /**
   * Adds the escape of a quote, a backslash or a control character in a lexical form.
   *
   * @param end where the lexical form ends
   * @return where to go on
   */
  protected int escapeInString(byte[] form, int at, int end) {
    int named = NAMED.indexOf(form[at]);
    if (named < 0) {
      escapeAsNumber(form[at]);
    } else {
      text.ascii('\\').ascii(NAMES.charAt(named));
    }
    return at + 1;
  }

  protected final void escapeAsNumber(byte character) {
    text.ascii("\\u00").ascii(HexFormat.of().withUpperCase().toHexDigits(character));
  }

  private void triple(int subject, int predicate, int object) {
    subject(subject);
    text.ascii(' ');
    predicate(predicate);
    text.ascii(' ');
    term(object);
  }

  private int allowed(int id, Position position, String refusal) {
    if (!position.allows(terms.kind(id))) {
      throw new RdfException(refusal + RdfException.quote(NodeMaker.node(terms, id)));
    }
    return id;
  }

  private void spell(int id) {
    switch (terms.kind(id)) {
      case TermKind.IRI -> iri(id);
      case TermKind.LITERAL -> literal(id);
      case TermKind.BLANK -> blankNode(id);
      case TermKind.HEAD -> partOfIri(id);
      case TermKind.LANGUAGE -> language(id);
      case TermKind.TRIPLE -> tripleTerm(id);
      default -> throw new IllegalArgumentException("The default graph has no spelling");
    }
  }

  private void partOfIri(int id) {
    escapeIri(terms.bytes(id), terms.from(id), terms.from(id) + terms.length(id));
  }

  private void literal(int id) {
    text.ascii('"');
    lexicalForm(terms.bytes(id), terms.from(id), terms.from(id) + terms.length(id));
    text.ascii('"');
    int qualifier = terms.qualifier(id);
    if (qualifier == TermTable.NONE) {
      return;
    }
    if (terms.kind(qualifier) == TermKind.LANGUAGE) {
      term(qualifier);
    } else {
      text.ascii('^').ascii('^');
      datatype(qualifier);
    }
  }

  private void lexicalForm(byte[] bytes, int from, int end) {
    for (int at = from; at < end; ) {
      int special = Escapes.firstInString(bytes, at, end);
      text.append(bytes, at, special);
      at = special < end ? escapeInString(bytes, special, end) : end;
    }
  }

  private void language(int id) {
    int start = text.ascii('@').size();
    text.appendText(terms, id);
    if (!TermRules.isLanguageTag(text.array(), start, text.size())) {
      throw new RdfException("Not a language tag: " + RdfException.quote(terms.text(id)));
    }
    if (terms.direction(id) != LanguageTags.NO_DIRECTION) {
      text.ascii("--").ascii(LanguageTags.spell(terms.direction(id)));
    }
  }

  private void tripleTerm(int id) {
    text.ascii("<<( ");
    triple(
        terms.part(id, Position.SUBJECT),
        terms.part(id, Position.PREDICATE),
        terms.part(id, Position.OBJECT));
    text.ascii(" )>>");
  }
}
