package io.github.jellykafka.codec.internal.nodes;

import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.internal.terms.KeptNodes;
import io.github.jellykafka.codec.internal.terms.LanguageTags;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.wire.Utf8;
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
  private final KeptNodes shared;

  /** The nodes so far, by id. Ids past its end are made anew each time. */
  private final Node[] made;

  /** Where the two parts of an IRI or a label are joined, and the head that it starts with. */
  private byte[] scratch = NO_BYTES;

  private int headInScratch = TermTable.NONE;

  // The last language, and the last datatype that is not shared, as Jena takes them.
  private int language = TermTable.NONE;
  private String tag = "";
  private int ownDatatype = TermTable.NONE;
  private RDFDatatype datatype = XSDDatatype.XSDstring;

  private NodeMaker(TermTable terms, int remembered) {
    this.terms = terms;
    this.shared = terms.shared().keptNodes(NodeMaker::keep);
    this.made = new Node[remembered];
  }

  /** One term as a node. {@link TermTable#NONE} is {@link Quad#defaultGraphIRI}. */
  public static Node node(TermTable terms, int id) {
    return new NodeMaker(terms, 0).node(id);
  }

  /** All statements, with one node for each term. */
  static Quad[] quads(PackedStatements statements) {
    NodeMaker maker = new NodeMaker(statements.terms(), statements.terms().count());
    if (statements.isSelection() || !maker.makeAll()) {
      maker.makeThoseOf(statements);
    }
    Node[] own = maker.made;
    Node[] kept = maker.shared.nodes();
    Quad[] quads = new Quad[statements.size()];
    for (int row = 0; row < quads.length; row++) {
      quads[row] =
          new Quad(
              pick(statements.graph(row), own, kept),
              pick(statements.subject(row), own, kept),
              pick(statements.predicate(row), own, kept),
              pick(statements.object(row), own, kept));
    }
    return quads;
  }

  private static Node pick(int id, Node[] own, Node[] kept) {
    return (id < 0 ? kept : own)[Math.abs(id)];
  }

  /** A shared table holds only whole IRIs and their heads. */
  private static KeptNodes keep(TermTable table) {
    Node[] nodes = new Node[table.count()];
    for (int id = 1; id < nodes.length; id++) {
      if (table.kind(id) == TermKind.IRI) {
        nodes[id] = NodeFactory.createURI(table.text(id));
      }
    }
    return new KeptNodes(nodes, new RDFDatatype[nodes.length]);
  }

  /**
   * Makes the nodes in the table's order, where terms of one kind stand together. It gives up at a
   * long term: that may be a number which a parser refused, and which would take Jena hours.
   */
  private boolean makeAll() {
    for (int id = 0; id < made.length; id++) {
      if (terms.length(id) > Limits.NUMBER_LENGTH) {
        return false;
      }
      if (terms.kind(id) <= TermKind.DEFAULT_GRAPH) {
        made[id] = make(id);
      }
    }
    return true;
  }

  private void makeThoseOf(PackedStatements statements) {
    for (Position position : Position.OF_QUAD) {
      for (int row = 0; row < statements.size(); row++) {
        node(statements.term(row, position));
      }
    }
  }

  private Node node(int id) {
    if (id < 0) {
      return shared.nodes()[-id];
    }
    if (id >= made.length) {
      return make(id);
    }
    if (made[id] == null) {
      made[id] = make(id);
    }
    return made[id];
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
    int head = terms.head(id);
    if (head == TermTable.NONE) {
      return Utf8.decode(terms.bytes(id), terms.from(id), terms.length(id), terms.isAscii());
    }
    int headLength = terms.length(head);
    int length = headLength + terms.length(id);
    if (length > scratch.length) {
      scratch = new byte[Math.max(LEAST_SCRATCH_BYTES, length + length / 4)];
      headInScratch = TermTable.NONE;
    }
    if (head != headInScratch) {
      headInScratch = head;
      terms.copyOwn(head, scratch, 0);
    }
    return Utf8.decode(scratch, 0, terms.copyOwn(id, scratch, headLength), terms.isAscii());
  }

  private Node literal(int id) {
    int qualifier = terms.qualifier(id);
    if (terms.kind(qualifier) != TermKind.LANGUAGE) {
      return LiteralCache.literal(terms, id, datatype(qualifier));
    }
    if (qualifier != language) {
      language = qualifier;
      tag = terms.text(language);
    }
    return NodeFactory.createLiteralDirLang(terms.text(id), tag, direction());
  }

  private RDFDatatype datatype(int iri) {
    if (iri == TermTable.NONE) {
      return XSDDatatype.XSDstring;
    }
    if (iri > 0) {
      if (iri != ownDatatype) {
        ownDatatype = iri;
        datatype = Literals.datatype(node(iri).getURI());
      }
      return datatype;
    }
    RDFDatatype kept = shared.datatypes()[-iri];
    if (kept == null) {
      kept = Literals.datatype(terms.text(iri));
      shared.datatypes()[-iri] = kept;
    }
    return kept;
  }

  private @Nullable TextDirection direction() {
    return switch (terms.direction(language)) {
      case LanguageTags.LTR -> TextDirection.LTR;
      case LanguageTags.RTL -> TextDirection.RTL;
      default -> null;
    };
  }
}
