package io.github.jellykafka.codec.internal.nodes;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.internal.terms.IriIndex;
import io.github.jellykafka.codec.internal.terms.LanguageTags;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.StatementsBuilder;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.terms.TermTableBuilder;
import io.github.jellykafka.codec.internal.wire.Utf8;
import java.util.HashMap;
import java.util.Map;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Node_Blank;
import org.apache.jena.graph.Node_Literal;
import org.apache.jena.graph.Node_Triple;
import org.apache.jena.graph.Node_URI;
import org.apache.jena.graph.TextDirection;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sys.JenaSystem;
import org.jspecify.annotations.Nullable;

/** Packs Jena's quads, for one batch after another. Not thread-safe. */
public final class NodePacker {
  static {
    // Touching one of Jena's constants before this leaves Jena broken for good.
    JenaSystem.init();
  }

  private static final int MOST_SLOTS = 1 << 13;
  private static final String[] NO_IRIS = {};

  private final StatementsBuilder statements = new StatementsBuilder();
  private final TermTableBuilder terms = statements.terms();
  private final Map<String, Integer> languages = new HashMap<>();

  private @Nullable IriIndex sharedIris;

  // The batch's IRIs by their strings' hashes. One that is pushed out merely gets a second id.
  private @Nullable String[] iris = NO_IRIS;
  private long[] hashesAndIds = {};
  private int shift;

  @SuppressWarnings("unused") // Keeps the compiler from dropping the reads.
  private int touched;

  /**
   * These statements, whose default graph is {@link Quad#defaultGraphIRI}.
   *
   * @throws JellyException if a node is no RDF term, or is past the {@link Limits}
   */
  public static PackedStatements pack(Quad[] quads) {
    NodePacker packer = new NodePacker();
    packer.addAll(quads);
    return packer.statements.build();
  }

  /**
   * As {@link #pack}, but valid only until the next call, which spares a copy. The IRIs of the
   * shared table, if one is given, are found by their strings and never turned into bytes.
   */
  @SuppressWarnings("ReferenceEquality") // Storing a reference costs the collector more.
  public PackedStatements packForNow(Quad[] quads, @Nullable IriIndex shared) {
    statements.clear();
    languages.clear();
    if (sharedIris != shared) {
      sharedIris = shared;
    }
    if (shared != null) {
      terms.share(shared.terms());
    }
    addAll(quads);
    return statements.view();
  }

  private void addAll(Quad[] quads) {
    int slots =
        Math.min(MOST_SLOTS, 4 * Integer.highestOneBit(Math.min(quads.length, MOST_SLOTS) | 8));
    // A new array, since storing references into a young one costs the collector far less.
    iris = new String[slots];
    shift = Integer.numberOfLeadingZeros(slots) + 1;
    if (hashesAndIds.length < slots) {
      hashesAndIds = new long[slots];
    }
    statements.reserve(quads.length);
    touch(quads);
    addRows(quads);
  }

  @SuppressWarnings("ReferenceEquality") // Only a short cut for runs.
  private void addRows(Quad[] quads) {
    int subject = TermTable.NONE;
    int predicate = TermTable.NONE;
    int graph = TermTable.NONE;
    Quad last = null;
    for (Quad quad : quads) {
      if (last == null || quad.getSubject() != last.getSubject()) {
        subject = cell(quad.getSubject(), Position.SUBJECT);
      }
      if (last == null || quad.getPredicate() != last.getPredicate()) {
        predicate = cell(quad.getPredicate(), Position.PREDICATE);
      }
      int object = cell(quad.getObject(), Position.OBJECT);
      if (quad.getGraph() == Quad.defaultGraphIRI) {
        graph = TermTable.NONE;
      } else if (last == null || quad.getGraph() != last.getGraph()) {
        graph = cell(quad.getGraph(), Position.GRAPH);
      }
      statements.add(subject, predicate, object, graph);
      last = quad;
    }
  }

  /**
   * Reads every subject and object once, in a loop without branches. The processor then fetches
   * many from memory at a time, where packing would wait for each in turn.
   */
  private void touch(Quad[] quads) {
    int alike = 0;
    for (Quad quad : quads) {
      alike += quad.getSubject().getClass() == quad.getObject().getClass() ? 1 : 0;
    }
    touched = alike;
  }

  private int cell(Node node, Position position) {
    try {
      return node instanceof Node_URI iri ? iri(iri.getURI()) : term(node, 0);
    } catch (JellyException e) {
      throw new JellyException(position.refusal(statements.size(), e));
    }
  }

  // Tests of the class, unlike Node's own methods, are not virtual calls.
  private int term(Node node, int depth) {
    if (node instanceof Node_Literal literal) {
      return literal(literal);
    }
    if (node instanceof Node_URI iri) {
      return iri(iri.getURI());
    }
    if (node instanceof Node_Blank blank) {
      return terms.add(TermKind.BLANK, TermTable.NONE, blank.getBlankNodeLabel());
    }
    if (!(node instanceof Node_Triple)) {
      throw new JellyException("it is a variable or other node that is no RDF term");
    }
    if (depth == Limits.NESTING) {
      throw new JellyException("triple terms nest more than " + Limits.NESTING + " deep");
    }
    Triple triple = node.getTriple();
    return terms.triple(
        term(triple.getSubject(), depth + 1),
        term(triple.getPredicate(), depth + 1),
        term(triple.getObject(), depth + 1));
  }

  private int iri(String iri) {
    int shared = sharedIris == null ? TermTable.NONE : sharedIris.get(iri);
    return shared != TermTable.NONE ? -shared : ownIri(iri);
  }

  private int ownIri(String iri) {
    int hash = iri.hashCode();
    int slot = IriIndex.spread(hash) >>> shift;
    long known = hashesAndIds[slot];
    if ((int) (known >>> Integer.SIZE) == hash && iri.equals(iris[slot])) {
      return (int) known;
    }
    int id = terms.add(TermKind.IRI, TermTable.NONE, iri);
    iris[slot] = iri;
    hashesAndIds[slot] = (long) hash << Integer.SIZE | id;
    return id;
  }

  private int literal(Node_Literal literal) {
    int qualifier =
        literal.getLiteralLanguage().isEmpty()
            ? datatype(literal.getLiteralDatatype())
            : language(literal.getLiteralLanguage(), literal.getLiteralBaseDirection());
    int id = terms.add(TermKind.LITERAL, qualifier, literal.getLiteralLexicalForm());
    if (terms.isTooLong(id)) {
      throw new JellyException("it is a number of over " + Limits.NUMBER_LENGTH + " characters");
    }
    return id;
  }

  @SuppressWarnings("ReferenceEquality") // Only a short cut.
  private int datatype(RDFDatatype datatype) {
    return datatype == XSDDatatype.XSDstring
        ? TermTable.NONE
        : terms.asDatatype(iri(datatype.getURI()));
  }

  private int language(String tag, @Nullable TextDirection direction) {
    // No well-formed tag holds "--", so a key with a direction is never a plain tag.
    String key = direction == null ? tag : tag + "--" + direction;
    Integer known = languages.get(key);
    if (known != null) {
      return known;
    }
    int number = LanguageTags.NO_DIRECTION;
    if (direction != null) {
      number = direction == TextDirection.LTR ? LanguageTags.LTR : LanguageTags.RTL;
    }
    byte[] bytes = Utf8.encode(tag);
    if (terms.language(bytes, 0, bytes.length, number) == TermTable.NONE) {
      throw new JellyException("its language tag is malformed");
    }
    // A node can be made with a tag in another case. Its bytes in a key have always had that case.
    int id = terms.add(TermKind.LANGUAGE, number, tag);
    languages.put(key, id);
    return id;
  }
}
