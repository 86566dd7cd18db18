package io.github.jellykafka.codec.internal.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.internal.terms.LanguageTags;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.TextDirection;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sys.JenaSystem;
import org.jspecify.annotations.Nullable;

/** Makes Jena's nodes of the terms of one table. Not thread-safe. */
public final class NodeMaker {
  static {
    JenaSystem.init();
  }

  private static final int LEAST_SCRATCH_BYTES = 96;
  private static final byte[] NO_BYTES = {};

  private final TermTable terms;
  private final @Nullable Node[] sharedNodes;

  /** The nodes so far, by id. Ids past its end are made anew each time. */
  private final @Nullable Node[] made;

  /** Where the two parts of an IRI or a label are joined. */
  private byte[] scratch = NO_BYTES;

  // The last qualifier of a literal, as Jena takes it.
  private int qualifier = TermTable.NONE;
  private RDFDatatype datatype = XSDDatatype.XSDstring;

  private NodeMaker(TermTable terms, int remembered) {
    this.terms = terms;
    this.sharedNodes = terms.shared().keptNodes();
    this.made = new Node[remembered];
  }

  /** One term as a node. {@link TermTable#NONE} is {@link Quad#defaultGraphIRI}. */
  public static Node node(TermTable terms, int id) {
    return new NodeMaker(terms, 0).node(id);
  }

  /** All statements, with one node for each term. */
  public static Quad[] quads(PackedStatements statements) {
    NodeMaker maker = new NodeMaker(statements.terms(), statements.terms().count());
    maker.made[TermTable.NONE] = Quad.defaultGraphIRI;
    Quad[] quads = new Quad[statements.size()];
    for (int row = 0; row < quads.length; row++) {
      quads[row] =
          new Quad(
              maker.node(statements.graph(row)),
              maker.node(statements.subject(row)),
              maker.node(statements.predicate(row)),
              maker.node(statements.object(row)));
    }
    return quads;
  }

  private Node node(int id) {
    Node known = id < 0 ? sharedNodes[-id] : id < made.length ? made[id] : null;
    return known != null ? known : remember(id, make(id));
  }

  private Node remember(int id, Node node) {
    if (id < 0) {
      sharedNodes[-id] = node;
    } else if (id < made.length) {
      made[id] = node;
    }
    return node;
  }

  private Node make(int id) {
    return switch (terms.kind(id)) {
      case TermKind.IRI -> NodeFactory.createURI(joined(id));
      case TermKind.LITERAL -> literal(id);
      case TermKind.BLANK -> NodeFactory.createBlankNode(joined(id));
      case TermKind.TRIPLE ->
          NodeFactory.createTripleTerm(
              node(terms.part(id, Position.SUBJECT)),
              node(terms.part(id, Position.PREDICATE)),
              node(terms.part(id, Position.OBJECT)));
      default -> Quad.defaultGraphIRI;
    };
  }

  private String joined(int id) {
    if (terms.head(id) == TermTable.NONE) {
      return terms.text(id);
    }
    int length = terms.textLength(id);
    if (length > scratch.length) {
      scratch = new byte[Math.max(LEAST_SCRATCH_BYTES, length + length / 4)];
    }
    return new String(scratch, 0, terms.copyText(id, scratch, 0), UTF_8);
  }

  private Node literal(int id) {
    int next = terms.qualifier(id);
    if (next == TermTable.NONE) {
      return LiteralCache.literal(terms, id, XSDDatatype.XSDstring);
    }
    if (terms.kind(next) == TermKind.LANGUAGE) {
      return NodeFactory.createLiteralDirLang(terms.text(id), terms.text(next), direction(next));
    }
    if (next != qualifier) {
      qualifier = next;
      datatype = Literals.datatype(node(next).getURI());
    }
    return LiteralCache.literal(terms, id, datatype);
  }

  private @Nullable TextDirection direction(int language) {
    return switch (terms.direction(language)) {
      case LanguageTags.LTR -> TextDirection.LTR;
      case LanguageTags.RTL -> TextDirection.RTL;
      default -> null;
    };
  }
}
