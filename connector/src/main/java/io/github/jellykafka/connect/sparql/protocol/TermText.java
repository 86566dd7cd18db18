package io.github.jellykafka.connect.sparql.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.TermSpeller;
import io.github.jellykafka.rdf.TextBuffer;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.connect.errors.DataException;

/**
 * Spells terms so that they mean the same in N-Triples, Turtle and SPARQL, on every store.
 *
 * <p>N-Triples' own spelling does not do: SPARQL lets a store expand code point escapes before it
 * parses, so no escape can keep a character inside an IRI, and an escaped backslash can start one.
 */
public final class TermText extends TermSpeller {
  private final UnaryOperator<String> blankNodes;

  /** The IRI that is being spelled, for a refusal to quote. */
  private int iri;

  /** Adds to a text, with a function that gives the spelling for a blank node's label. */
  public TermText(TextBuffer text, UnaryOperator<String> blankNodes) {
    super(text);
    this.blankNodes = blankNodes;
  }

  /**
   * An IRI in its angle brackets.
   *
   * @throws DataException if it cannot be written safely
   */
  public static String iri(String iri) {
    return of(NodeFactory.createURI(iri));
  }

  /**
   * An IRI or a literal, for a query.
   *
   * @throws DataException if it cannot be written safely
   */
  public static String of(Node term) {
    TextBuffer text = new TextBuffer();
    TermText speller = new TermText(text, label -> label);
    try {
      PackedStatements holder =
          statementsOf(RdfBatch.of(List.of(Quad.create(term, term, term, term))));
      speller.begin(holder.terms());
      speller.term(holder.object(0));
    } catch (RdfException e) {
      throw new DataException(e.getMessage(), e);
    }
    return new String(text.copyFrom(0), UTF_8);
  }

  @Override
  protected void iri(int id) {
    iri = id;
    super.iri(id);
  }

  @Override
  protected void escapeInIri(byte character) {
    throw new RdfException(
        Refusals.quoting("An IRI cannot hold U+%04X".formatted(character), terms().text(iri)));
  }

  @Override
  protected void blankNode(int id) {
    text.append(blankNodes.apply(terms().text(id)).getBytes(UTF_8));
  }

  /** Even {@code rdf:langString}: whether a store holds that without a tag depends on the store. */
  @Override
  protected void datatype(int id) {
    term(id);
  }

  @Override
  protected int escapeInString(byte[] form, int at, int end) {
    byte character = form[at];
    if (character == '\\' && at + 1 < end && (form[at + 1] == 'u' || form[at + 1] == 'U')) {
      text.ascii("\\\\");
      escapeAsNumber(form[at + 1]);
      return at + 2;
    }
    // These three stay in the forms that every store is known to read back.
    switch (character) {
      case '\b', '\f' -> escapeAsNumber(character);
      case 0x7F -> text.ascii((char) character);
      default -> super.escapeInString(form, at, end);
    }
    return at + 1;
  }
}
