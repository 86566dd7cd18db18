package io.github.jellykafka.codec;

import io.github.jellykafka.codec.internal.nodes.NodeMaker;
import io.github.jellykafka.codec.internal.terms.LanguageTags;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import java.util.Objects;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;

/**
 * A term of a batch, read as text. It is immutable, stays valid when its {@link RdfCursor} moves,
 * and keeps the batch's bytes alive. Terms are equal if they are written alike, in any batches.
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc allows the hidden tag on any member.
public final class RdfTerm {
  /** What a term is. */
  public enum Kind {
    IRI,
    BLANK_NODE,
    LITERAL,
    TRIPLE_TERM,
    /** Only as the graph of a statement. */
    DEFAULT_GRAPH
  }

  private static final String RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
  private static final String XSD_STRING = "http://www.w3.org/2001/XMLSchema#string";

  private final TermTable terms;
  private final int id;

  /**
   * The term of this id.
   *
   * @hidden Not API: for jelly-kafka's own modules.
   */
  public RdfTerm(TermTable terms, int id) {
    this.terms = terms;
    this.id = id;
  }

  /** What the term is. */
  public Kind kind() {
    return switch (terms.kind(id)) {
      case TermKind.IRI -> Kind.IRI;
      case TermKind.BLANK -> Kind.BLANK_NODE;
      case TermKind.LITERAL -> Kind.LITERAL;
      case TermKind.TRIPLE -> Kind.TRIPLE_TERM;
      default -> Kind.DEFAULT_GRAPH;
    };
  }

  /**
   * An IRI, a blank node's label or a literal's lexical form. It is empty for the default graph.
   *
   * @throws IllegalStateException for a triple term
   */
  public String text() {
    if (terms.kind(id) == TermKind.TRIPLE) {
      throw new IllegalStateException("A triple term has no text: read its three terms");
    }
    return terms.text(id);
  }

  /**
   * The IRI of a literal's datatype, which every literal has.
   *
   * @throws IllegalStateException if the term is no literal
   */
  public String datatype() {
    int qualifier = qualifier();
    if (terms.kind(qualifier) == TermKind.LANGUAGE) {
      return direction().isEmpty() ? RDF + "langString" : RDF + "dirLangString";
    }
    return qualifier == TermTable.NONE ? XSD_STRING : terms.text(qualifier);
  }

  /**
   * A literal's language tag; empty if it has none.
   *
   * @throws IllegalStateException if the term is no literal
   */
  public String language() {
    return terms.kind(qualifier()) == TermKind.LANGUAGE ? terms.text(qualifier()) : "";
  }

  /**
   * A literal's base direction, {@code ltr} or {@code rtl}; empty if it has none.
   *
   * @throws IllegalStateException if the term is no literal
   */
  public String direction() {
    return terms.kind(qualifier()) == TermKind.LANGUAGE
        ? LanguageTags.spell(terms.direction(qualifier()))
        : "";
  }

  /**
   * A triple term's subject.
   *
   * @throws IllegalStateException if the term is no triple term
   */
  public RdfTerm subject() {
    return part(Position.SUBJECT);
  }

  /** A triple term's predicate. Other terms fail as in {@link #subject}. */
  public RdfTerm predicate() {
    return part(Position.PREDICATE);
  }

  /** A triple term's object. Other terms fail as in {@link #subject}. */
  public RdfTerm object() {
    return part(Position.OBJECT);
  }

  /** This term alone as a Jena node. */
  public Node toNode() {
    return NodeMaker.node(terms, id);
  }

  private int qualifier() {
    require(Kind.LITERAL);
    return terms.qualifier(id);
  }

  private RdfTerm part(Position position) {
    require(Kind.TRIPLE_TERM);
    return new RdfTerm(terms, terms.part(id, position));
  }

  private void require(Kind wanted) {
    if (kind() != wanted) {
      throw new IllegalStateException("The term is of the kind " + kind() + ", not " + wanted);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RdfTerm that && terms.same(id, that.terms, that.id);
  }

  @Override
  public int hashCode() {
    return terms.kind(id) == TermKind.TRIPLE
        ? Objects.hash(subject(), predicate(), object())
        : text().hashCode();
  }

  @Override
  public String toString() {
    return toNode().toString();
  }
}
